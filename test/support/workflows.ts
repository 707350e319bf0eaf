// A simulation of GitHub: it runs a workflow's own `run` steps, and the real gh talks to a mock of the API.
import { once } from 'node:events';
import { chmodSync, cpSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { load } from 'js-yaml';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { git } from './diff.js';
import { requireTool, run } from './needs.js';
import { scratchRoot } from './root.js';

export const REPOSITORY = 'acme/cloud';
export const BOT = 'github-actions[bot]';

/** Comments, releases and pull requests. gh sends every request to the socket, whatever its host. */
export async function mockGitHub() {
  const [comments, releases, pulls] = [[], [], []];
  const repository = `/repos/${REPOSITORY}`;
  const addTo = (list, item) => list[list.push({ id: list.length + 1, ...item }) - 1];
  const routes = {
    // One to a page, so that a script must follow the links.
    [`GET ${repository}/issues/7/comments`]({ url, response }) {
      const page = Number(url.searchParams.get('page') ?? 1);
      if (page < comments.length)
        response.setHeader('link', `<${url.origin}${url.pathname}?page=${page + 1}>; rel="next"`);
      return comments.slice(page - 1, page);
    },
    [`POST ${repository}/issues/7/comments`]: ({ json }) =>
      addTo(comments, { user: { login: BOT }, ...json() }),
    [`PATCH ${repository}/issues/comments/(\\d+)`]: ({ json, id }) => Object.assign(comments[id - 1], json()),
    [`GET ${repository}/pulls`]: ({ url }) =>
      pulls.filter(({ head }) => url.searchParams.get('head') === `${REPOSITORY.split('/')[0]}:${head}`),
    [`POST ${repository}/pulls`]: ({ json }) => addTo(pulls, { number: pulls.length + 1, ...json() }),
    [`PATCH ${repository}/pulls/(\\d+)`]: ({ json, id }) => Object.assign(pulls[id - 1], json()),
    'POST /graphql': () => ({ data: { repository: { ref: { id: 'the-tag' } } } }),
    [`POST ${repository}/releases`]({ json, url }) {
      const own = `${url.origin}${repository}/releases/${releases.length + 1}`;
      return addTo(releases, {
        ...json(),
        url: own,
        upload_url: `${own}/assets{?name,label}`,
        files: new Map(),
      });
    },
    [`POST ${repository}/releases/(\\d+)/assets`]({ url, id, bytes }) {
      releases[id - 1].files.set(url.searchParams.get('name'), bytes);
      return {};
    },
    [`PATCH ${repository}/releases/(\\d+)`]: ({ json, id }) => Object.assign(releases[id - 1], json()),
  };
  const server = createServer(async (request, response) => {
    const [url, bytes] = [new URL(request.url, `https://${request.headers.host}`), await buffer(request)];
    const matches = Object.entries(routes).flatMap(([pattern, answer]) => {
      const match = new RegExp(`^${pattern}$`).exec(`${request.method} ${url.pathname}`);
      return match
        ? [answer({ url, response, bytes, id: match[1], json: () => JSON.parse(`${bytes}`) })]
        : [];
    });
    response.writeHead(matches.length > 0 ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(matches[0] ?? { message: 'Not Found' }));
  });
  const socket = join(scratchRoot(), 'api');
  await once(server.listen(socket), 'listening');
  const environment = {
    GH_CONFIG_DIR: scratchRoot({ 'config.yml': { version: '1', http_unix_socket: socket } }),
    GH_NO_UPDATE_NOTIFIER: '1',
    GH_TELEMETRY: 'false',
    DO_NOT_TRACK: '1',
  };
  return { comments, releases, pulls, environment, close: () => server.close() };
}

/** An npm package whose `modsmith` is this checkout's build, with further flags for one command. */
export function modsmithSource(flags, command = 'package') {
  const main = `"${process.execPath}" "${PACKAGE_ROOT}/generator/bin.js"`;
  const folder = scratchRoot({
    'package.json': JSON.stringify({ name: 'modsmith', version: '0.0.0', bin: { modsmith: 'bin.sh' } }),
    'bin.sh': `#!/bin/sh\n[ "$1" != ${command} ] || set -- "$@" ${flags}\nexec ${main} "$@"\n`,
  });
  chmodSync(join(folder, 'bin.sh'), 0o755);
  return folder;
}

/** The workflows use only what GitHub's expressions share with JavaScript. */
function expand(text, context) {
  const valueOf = (source) =>
    new Function(...Object.keys(context), `return ${source.replace(/\b\.(?=[a-z])/gi, '?.')}`)(
      ...Object.values(context),
    );
  return String(text).replace(/\$\{\{(.*?)\}\}/g, (_, source) => valueOf(source) ?? '');
}

async function runJob(job, { repository, commit, context: shared, env: common, artifacts }) {
  const [cwd, temp, files] = [scratchRoot(), scratchRoot(), scratchRoot({ path: '', summary: '' })];
  const context = { ...shared, runner: { temp } };
  const expanded = (map = {}) =>
    Object.fromEntries(Object.entries(map).map(([key, value]) => [key, expand(value, context)]));
  const actions = {
    'actions/checkout'({ 'fetch-depth': depth = '1' }) {
      git(cwd, 'init');
      git(cwd, 'remote', 'add', 'origin', repository);
      git(cwd, 'fetch', ...(depth === '0' ? ['--tags'] : ['--depth', depth]), repository, commit);
      git(cwd, 'checkout', git(repository, 'rev-parse', commit).trim());
    },
    'actions/upload-artifact'({ name, path }) {
      const into = statSync(path).isFile() ? basename(path) : '';
      cpSync(path, join(artifacts, name, into), { recursive: true });
    },
    'actions/download-artifact': ({ name, path = '.' }) =>
      cpSync(join(artifacts, name), resolve(cwd, path), { recursive: true }),
  };
  const result = { passed: true, output: '', summary: '' };
  for (const step of job.steps) {
    if (step.if ? expand(step.if, context) !== 'true' : !result.passed) continue;
    // The other actions install tools that the machine has.
    actions[step.uses?.split('@')[0]]?.(expanded(step.with));
    if (!step.run) continue;
    const added = readFileSync(join(files, 'path'), 'utf8').split('\n').filter(Boolean);
    const env = {
      ...expanded({ ...common, ...job.env, ...step.env }),
      PATH: [...added, dirname(requireTool('gh')), process.env.PATH].join(delimiter),
      RUNNER_TEMP: temp,
      GITHUB_PATH: join(files, 'path'),
      GITHUB_STEP_SUMMARY: join(files, 'summary'),
    };
    const { code, output } = await run('bash', ['-ec', expand(step.run, context)], {
      cwd,
      env,
      accept: 'any',
    });
    result.passed &&= code === 0;
    result.output += output;
  }
  return { ...result, summary: readFileSync(join(files, 'summary'), 'utf8') };
}

/** Runs the named jobs in order, on a commit of a local repository. A job that is skipped has no result. */
export async function runWorkflow(repository, file, options) {
  const { jobs, commit = 'HEAD', github, vars = {}, secrets = {}, mock } = options;
  const workflow = load(readFileSync(join(repository, '.github/workflows', file), 'utf8'));
  const context = {
    github: { repository: REPOSITORY, token: 'dummy', event: {}, ...github },
    vars,
    secrets,
    cancelled: () => false,
  };
  const env = { ...mock.environment, ...workflow.env };
  const [results, artifacts] = [{}, scratchRoot()];
  for (const name of jobs) {
    const job = workflow.jobs[name];
    if (job.if ? expand(job.if, context) === 'true' : !job.needs || results[job.needs]?.passed)
      results[name] = await runJob(job, { repository, commit, context, env, artifacts });
  }
  return results;
}
