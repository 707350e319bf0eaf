import { describe, expect, it } from 'vitest';
import { findDrift } from '../../../generator/commands/import/drift/index.js';
import { byName, call, imported, integer, library, listOf, object, ref, text } from './fixture.js';

const orNull = (schema) => ({ anyOf: [schema, { type: 'null' }] });

describe("a resource's three schemas", () => {
  it('say who sets each field, and when', async () => {
    const { fields, yaml } = await imported(
      library({
        create: { wood: {}, seed: text(), size: object({ width: integer() }) },
        update: { note: text(), size: object({ width: integer() }) },
        read: {
          wood: text(),
          note: text(),
          built: text({ format: 'date-time' }),
          size: object({ width: integer(), area: integer() }),
        },
        fields: { pin: text({ writeOnly: true, format: 'password' }), api_token: text() },
      }),
    );
    expect(fields).toEqual({
      id: { name: 'id', type: 'Integer', output: true },
      name: { name: 'name', type: 'String', required: true },
      description: { name: 'description', type: 'String' },
      wood: { name: 'wood', type: 'String', create_only: true, default_from_api: true },
      seed: { name: 'seed', type: 'String', create_only: true, ignore_read: true },
      note: { name: 'note', type: 'String', update_only: true },
      built: { name: 'built', type: 'Time', output: true },
      pin: { name: 'pin', type: 'String', sensitive: true, ignore_read: true },
      api_token: { name: 'api_token', type: 'String', sensitive: true },
      size: {
        name: 'size',
        type: 'NestedObject',
        properties: [
          { name: 'width', type: 'Integer' },
          { name: 'area', type: 'Integer', output: true },
        ],
      },
    });
    expect(yaml).toMatch(/# Guess: the document lists it in no reply.\n +ignore_read: true/);
  });

  it('may take ids where a reply holds objects', async () => {
    const room = object({ id: integer(), name: text() });
    const ids = { room: integer(), others: listOf(integer()) };
    const place = await imported(library({ create: ids, update: ids, read: { room, others: listOf(room) } }));
    expect(place.fields).toMatchObject({
      room: { type: 'Integer', read_name: 'room.id' },
      others: { ignore_read: true },
    });
    expect((await findDrift(place)).findings).toEqual([]);
  });

  it('may be one, with readOnly or without', async () => {
    const shelf = object(
      { id: integer(), name: text(), created_at: text(), books: integer({ readOnly: true }) },
      ['id', 'name'],
    );
    const { fields } = await imported(
      library({ schemas: { Shelf: shelf, NewShelf: ref('Shelf'), ShelfChange: ref('Shelf') } }),
    );
    expect(Object.keys(fields).filter((name) => fields[name].output)).toEqual(['id', 'created_at', 'books']);
  });

  it('may be wrapped', async () => {
    const reply = object({ data: ref('Shelf'), meta: object({ took: integer() }) });
    const { resource, fields } = await imported(
      library({
        paths: {
          '/shelves': { post: call({ body: object({ shelf: ref('NewShelf') }), reply }) },
          '/shelves/{id}': {
            get: call({ reply }),
            patch: call({ body: object({ shelf: ref('ShelfChange') }) }),
          },
        },
      }),
    );
    expect(resource.requests).toEqual({
      create: { body: '{"shelf": body}', reply: 'reply.data' },
      read: { reply: 'reply.data' },
      update: { body: '{"shelf": body}' },
    });
    expect(Object.keys(fields)).toEqual(['id', 'name', 'description']);
  });
});

it('a required property that can have no field is a gap, at any depth', async () => {
  const plank = object({ 'wood.kind': text(), 'wood.age': text(), width: integer() }, ['wood.kind']);
  const { definition } = await imported(library({ fields: { frame: object({ planks: listOf(plank) }) } }));
  expect(definition.resources[0]).toMatchObject({
    exclude: true,
    incomplete: [{ kind: 'required_field', detail: 'The required frame.planks.wood.kind is left out.' }],
  });
});

describe('schemas', async () => {
  const kind = (value) => ({ const: value });
  const { fields, definition } = await imported(
    library({
      fields: {
        limit: orNull(integer({ minimum: 1, maximum: 9 })),
        old_style: text({ nullable: true }),
        listed: { type: ['number', 'null'] },
        colour: { allOf: [ref('Colour')], description: 'Its colour.', default: 'red' },
        wrong_default: integer({ default: 'many' }),
        either: { anyOf: [text(), integer()] },
        open: { type: 'object' },
        labels: { type: 'object', additionalProperties: text() },
        sizes: { type: 'object', additionalProperties: integer() },
        topics: { ...listOf(text()), uniqueItems: true, example: ['maps'] },
        address: { allOf: [ref('Street'), object({ town: text() }, ['street'])] },
        store: {
          oneOf: [
            object({ kind: kind('disk'), path: text() }, ['kind', 'path']),
            object({ kind: kind('s3'), bucket: text() }, ['kind']),
          ],
        },
        tree: ref('Tree'),
        pet: ref('Pet'),
        loop: ref('Loop'),
      },
      schemas: {
        Colour: text({ enum: ['red', 'blue'], description: 'A colour.' }),
        Street: object({ street: text() }),
        Tree: object({ leaf: text(), kids: listOf(ref('Tree')) }),
        Pet: { ...object({ legs: integer() }), oneOf: [ref('Cat'), ref('Dog')] },
        Cat: { allOf: [ref('Pet'), object({ lives: integer() })] },
        Dog: { allOf: [ref('Pet'), object({ tricks: integer() })] },
        Loop: listOf(ref('Loop')),
      },
    }),
  );

  it.each(
    Object.entries({
      limit: { type: 'Integer', nullable: true, validation: { min: 1, max: 9 } },
      old_style: { type: 'String', nullable: true },
      listed: { type: 'Double', nullable: true },
      colour: {
        type: 'Enum',
        description: 'Its colour.',
        server_default: 'red',
        enum_values: ['red', 'blue'],
      },
      wrong_default: { type: 'Integer' },
      either: { type: 'Json' },
      open: { type: 'Json' },
      labels: { type: 'KeyValuePairs' },
      sizes: { type: 'Map', value_type: 'Integer' },
      topics: { type: 'Array', description: 'For example: ["maps"]', is_set: true, item_type: 'String' },
      loop: { type: 'Array', item_type: { type: 'Array', item_type: 'Json' } },
    }),
  )('give %s its type', (name, expected) => {
    expect(fields[name]).toEqual({ name, ...expected });
  });

  it('merge the parts of an allOf', () => {
    expect(fields.address.properties).toEqual([
      { name: 'street', type: 'String', required: true },
      { name: 'town', type: 'String' },
    ]);
  });

  it('merge the branches of a oneOf, whose own fields exclude each other', () => {
    expect(byName(fields.store.properties)).toEqual({
      kind: { name: 'kind', type: 'Enum', required: true, enum_values: ['disk', 's3'] },
      path: { name: 'path', type: 'String' },
      bucket: { name: 'bucket', type: 'String', conflicts: ['path'] },
    });
    expect(fields.pet.properties.map(({ name }) => name)).toEqual(['legs', 'lives', 'tricks']);
  });

  it('name a type that contains itself', () => {
    expect(definition.types).toMatchObject([{ name: 'Tree', max_depth: 2 }]);
  });
});

it('drops only the zero value of protocol buffers from an enum', async () => {
  const { fields, ...place } = await imported(
    library({
      fields: {
        finish: text({ enum: ['matt', 'unspecified'] }),
        tier: text({ enum: ['TIER_UNSPECIFIED', 'LOW'] }),
      },
    }),
  );
  expect([fields.finish.enum_values, fields.tier.enum_values]).toEqual([['matt', 'unspecified'], ['LOW']]);
  expect((await findDrift(place)).findings).toEqual([]);
});

it('has a gap for each required field that it leaves out', async () => {
  const NewShelf = object({ name: text(), 'odata.type': text(), 'odata.note': text() }, [
    'name',
    'odata.type',
  ]);
  const { added, resource } = await imported(library({ schemas: { NewShelf } }));
  expect([added[0].gaps, resource.exclude]).toEqual([['The required odata.type is left out.'], true]);
});
