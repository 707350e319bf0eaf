// Service accounts and secrets, as far as hashicorp/google needs them to create and read one.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

function created(collection, query, { accountId, serviceAccount, ...secret }) {
  if (!accountId) return { ...secret, name: `${collection}/${query.get('secretId')}` };
  const projectId = collection.split('/')[1];
  const email = `${accountId}@${projectId}.iam.gserviceaccount.com`;
  return { ...serviceAccount, name: `${collection}/${email}`, projectId, email, uniqueId: '1' };
}

export async function startOtherApis() {
  const [stored, writes] = [new Map(), []];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    let name = decodeURIComponent(pathname).replace(/^(\/v1)+\//, '');
    if (request.method !== 'GET') writes.push(`${request.method} ${name}`);
    if (request.method === 'POST') {
      const object = created(name, searchParams, JSON.parse(await text(request)));
      stored.set((name = object.name), object);
    }
    response.writeHead(stored.has(name) ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(stored.get(name) ?? { error: { code: 404, message: 'Not found' } }));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const endpoint = `http://127.0.0.1:${server.address().port}/v1/`;
  return {
    environment: {
      GOOGLE_IAM_BETA_CUSTOM_ENDPOINT: endpoint,
      GOOGLE_SECRET_MANAGER_CUSTOM_ENDPOINT: endpoint,
    },
    writes,
    close: () => server.close().closeAllConnections(),
  };
}
