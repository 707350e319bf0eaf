// A server that is written by hand and not from a definition, so that it can differ from one.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const READS = ['title', 'colour', 'owner', 'tags', 'kind', 'memo', 'size', 'rank', 'pinned', 'limit'];

export async function startQuirkyServer() {
  const shelves = new Map([['theirs', { name: 'theirs' }]]);
  const notes = new Map([[1, { id: 1, shelf: 'theirs', title: 'theirs' }]]);
  const state = { requests: [], lastId: 1, onRequest: () => undefined };

  function store(note, body, isNew) {
    const { title, colour, owner, tags, kind, size, pinned, limit } = body;
    if (title !== undefined) note.title = title;
    if (colour !== undefined) note.colour = colour.toLowerCase();
    if (owner !== undefined) note.owner = owner.trim();
    if (tags !== undefined) note.tags = tags.toSorted();
    if (kind !== undefined && isNew) note.kind = kind;
    if (size !== undefined) note.size = size;
    if (pinned !== undefined && !isNew) note.pinned = pinned;
    if (limit !== undefined && limit !== 0) note.limit = limit;
    note.memo = body.memo ?? '';
    return note;
  }

  function answer(method, [top, name, child], body) {
    const shown = (note) => ({
      data: { id: note.id, ...Object.fromEntries(READS.map((key) => [key, note[key]])) },
    });
    if (top === 'notes') {
      const note = notes.get(Number(name));
      if (!note) return [404, { message: 'no such note' }];
      if (method === 'DELETE') return [204, void notes.delete(note.id)];
      return [200, shown(method === 'PATCH' ? store(note, body, false) : note)];
    }
    if (!name)
      return method === 'POST'
        ? [201, shelves.set(body.name, body).get(body.name)]
        : [200, [...shelves.values()]];
    if (!shelves.has(name)) return [400, { message: `unknown shelf ${name}` }];
    if (!child) return method === 'DELETE' ? [204, void shelves.delete(name)] : [200, shelves.get(name)];
    if (method === 'GET')
      return [200, [...notes.values()].filter(({ shelf }) => shelf === name).map((note) => shown(note).data)];
    if (!body.owner) return [422, { message: 'owner is missing' }];
    const id = ++state.lastId;
    notes.set(id, store({ id, shelf: name, size: 10, rank: id, pinned: false }, body, true));
    return [201, shown(notes.get(id))];
  }

  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || '{}');
    state.requests.push(`${request.method} ${request.url}`);
    const [status, reply] =
      request.headers['x-api-key'] === 'key-of-the-user'
        ? answer(request.method, request.url.split('/').slice(2), body)
        : [401, { message: `bad key ${request.headers.authorization}` }];
    await state.onRequest(request);
    response.writeHead(status).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, {
    endpoint: `http://127.0.0.1:${server.address().port}/api/`,
    contents: () => [...shelves.values(), ...notes.values()],
    close: () => server.close().closeAllConnections(),
  });
}
