// Carries compiled expressions to the Go and Python tests, which read specs as JSON.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isExpression } from '../../generator/compiler/expressions/index.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { printExpression } from '../../generator/targets/kit/expressions.js';
import { PYTHON } from '../../generator/targets/kit/python/literals.js';
import { GO } from '../../generator/targets/terraform/go.js';
import { scratchRoot } from './root.js';

const keyOf = ({ source, tree }) =>
  createHash('sha256')
    .update(JSON.stringify([source, tree]))
    .digest('hex')
    .slice(0, 16);

function mapExpressions(value, convert) {
  if (isExpression(value)) return convert(value);
  if (Array.isArray(value)) return value.map((item) => mapExpressions(item, convert));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapExpressions(item, convert)]));
}

/** The data with each expression as its Python code, and its key in the Go registry. */
export const portable = (data) =>
  mapExpressions(data, (expression) => ({
    compiledGo: keyOf(expression),
    compiledPython: printExpression(expression, PYTHON),
  }));

/** Where an overlay puts the registry. */
const GO_REGISTRY_FILE = join(PACKAGE_ROOT, 'templates/terraform/runtime/internal/core/registry.go');
const GO_DECODER_FILE = join(PACKAGE_ROOT, 'templates/terraform/runtime/internal/cel/decoder.go');

/** Go files, by path, which let JSON name any expression of the data. */
export function goRegistry(data) {
  const rows = new Map();
  mapExpressions(data, (expression) => rows.set(keyOf(expression), printExpression(expression, GO, '\t')));
  return {
    [GO_DECODER_FILE]: `package cel

import (
	"encoding/json"
	"errors"
)

var Registry map[string]*Expression

func (e *Expression) UnmarshalJSON(text []byte) error {
	var named struct{ CompiledGo string }
	if json.Unmarshal(text, &named) != nil || Registry[named.CompiledGo] == nil {
		return errors.New("an expression is not in the registry")
	}
	*e = *Registry[named.CompiledGo]
	return nil
}
`,
    [GO_REGISTRY_FILE]: `package core

import "modsmith/internal/cel"

func init() {
	cel.Registry = map[string]*cel.Expression{
${[...rows].map(([key, code]) => `\t"${key}": ${code},\n`).join('')}	}
}
`,
  };
}

/** The flags with which `go` sees these files, by path, although they are not there. */
export function goOverlay(files) {
  const folder = scratchRoot(
    Object.fromEntries(Object.values(files).map((text, index) => [`${index}.go`, text])),
  );
  const Replace = Object.fromEntries(
    Object.keys(files).map((path, index) => [path, join(folder, `${index}.go`)]),
  );
  writeFileSync(join(folder, 'overlay.json'), JSON.stringify({ Replace }));
  return ['-vet=off', '-overlay', join(folder, 'overlay.json')];
}
