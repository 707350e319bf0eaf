// Definitions are stored data, and `import magic-modules` once wrote keys that had no effect beside another.
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { readText } from '../load/text.js';

const IMPORTED = /^# Imported from Magic Modules/m;

const ONCE_WRITTEN = Object.entries({
  client_side: ['api_name', 'default_from_api', 'send_empty_value', 'update_url', 'url_param_only'],
  exclude_list: ['collection_url_key'],
  flatten_object: ['default_from_api'],
  ignore_read: ['reads_back_as', 'server_default'],
  output: ['send_empty_value'],
  required: ['server_default'],
  url_param_only: ['update_url'],
}).flatMap(([first, others]) => others.map((second) => `${first} and ${second} `));

/** In a file that the importer wrote, those pairs and repeated items are only warned of, so that it still opens. */
export function excuseImported(root: string, found: Diagnostic): Diagnostic {
  const { code, message, location } = found;
  const isExcusable =
    code === 'duplicate-item' ||
    (code === 'contradiction' && ONCE_WRITTEN.some((pair) => message.startsWith(pair)));
  return isExcusable && IMPORTED.test(readText(root, location.file).text ?? '')
    ? { ...found, severity: 'warning' }
    : found;
}
