// Real servers on loopback, with the config that a build wrote, must answer as createMiddleware does.
import { tmpdir } from 'node:os'
import fc from 'fast-check'
import { createMiddleware } from 'robotsmith'
import { describe, expect, test } from 'vitest'
import { MEANINGS, noindexedBy } from '../support/meaning.js'
import { cli, createSite } from '../support/site.js'

const MODULES = ['mpm_event', 'authz_core', 'mime', 'dir', 'setenvif', 'headers', 'alias', 'rewrite']

/** Each has a single-page app's fallback, a header of its own, and its own idea of text files. */
const SERVERS = {
  nginx: {
    command: 'nginx -p "$PWD" -c server.conf -e stderr',
    settings: `daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off;
        ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path tmp;`).join(' ')}
        types { text/plain txt; }
        default_type text/html;
        add_header X-Frame-Options DENY always;
        add_header X-Robots-Tag $robotsmith_tag always;
        server {
          listen 127.0.0.1:PORT; include robots.nginx.conf;
          location = /robots.txt { root dist; }
          location ~ \\.txt$ { deny all; }
          location / { root dist; try_files $uri /index.html; }
        }
      }`,
  },
  caddy: {
    command: 'XDG_CONFIG_HOME="$PWD" XDG_DATA_HOME="$PWD" caddy run --adapter caddyfile --config server.conf',
    settings: `{
        admin off
        auto_https off
      }
      http://:PORT {
        bind 127.0.0.1
        root * dist
        header X-Frame-Options DENY
        handle /robots.txt {
          header Content-Type text/plain
          file_server
        }
        import robots.caddy
        handle /a/* {
          respond "Not here" 404
        }
        handle {
          try_files {path} /index.html
          file_server
        }
      }`,
  },
  apache: {
    command: 'apache2 -DFOREGROUND -d "$PWD" -f server.conf',
    settings: `ServerName localhost
      Listen 127.0.0.1:PORT
      PidFile apache.pid
      ErrorLog errors.log
      DefaultRuntimeDir .
      ${MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join('\n')}
      TypesConfig /dev/null
      AddType text/plain .txt
      Header always set X-Frame-Options DENY
      User nobody
      Group nogroup
      AllowEncodedSlashes NoDecode
      DocumentRoot dist
      <Directory \${PWD}/dist>
        AllowOverride FileInfo
        RewriteEngine On
        RewriteCond %{REQUEST_FILENAME} !-f
        RewriteRule ^ index.html [L]
      </Directory>`,
  },
}

const PIECES = ['a', 'a/', 'A', 'b', '.pdf', '/index.html', '?q=', '%C3%A9', '%2F', '%20', '$x', `\${HOME}`, '{host}']
const AWKWARD = [...'"\'\\;()[]+|^&<>`~!', '<url>', '$1', '\\n', '%25']
const HOSTS = [
  'shop.example',
  'SHOP.example.:8080',
  'de.shop.example',
  'x.de.shop.example',
  'shopxexample',
  'a.copy.example',
]
const AGENTS = [
  'Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0.0.0 Safari/537.36 Agent/AmazonBuyForMe',
  'Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0.0.0 Safari/537.36 Agent-NovaAct/0.9',
  'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
  'Mozilla/5.0 (Linux; Android 13; GPTBot Build/TP1A) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Instagram 300.0 WhatsApp/2.24',
  'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.2; +https://openai.com/gptbot',
  'Mozilla/5.0 (Linux; Android 5.0) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari/537.36 (compatible; Bytespider)',
  'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  'Mozilla/5.0 (compatible; Odd.Bot2/1.0)',
  'Mozilla/5.0 (compatible; NotGPTBot/1.0)',
  'Reader/1.0 (+https://reader.example/gptbot)',
  'Googlebot-Image/1.0',
  'Twitterbot/1.0',
  'WhatsApp/2.24 A',
  'Instagram/1.0',
  'claudebot',
]

const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength })
const piece = fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 2 }, fc.constantFrom(...AWKWARD))
const pattern = fc
  .tuple(fc.constantFrom('/', '/', '/*'), some(piece, 2), fc.constantFrom('', '', '$', '*b'))
  .map(([start, pieces, end]) => start + pieces.join('') + end)
const indexingRule = fc.record(
  {
    paths: fc.oneof(
      some(
        pattern.map((text) => text.replace(/\$$/, '')),
        2,
      ),
      fc.constantFrom('/', '/a'),
    ),
    except: some(
      piece.map((text) => `/*${text}`),
      2,
    ),
    userAgent: fc.constantFrom('*', '*', 'bingbot', 'Googlebot'),
    'max-snippet': fc.constantFrom(-1, 20, 50),
    noindex: fc.constant(true),
    unavailable_after: fc.constantFrom('2090-06-01', '2091-06-01T12:00:00+02:00'),
  },
  { requiredKeys: ['paths', 'userAgent', 'max-snippet'] },
)
const rules = fc.record({
  disallow: some(pattern, 4),
  allow: some(pattern, 3),
  noindex: some(pattern, 4),
  indexing: fc.array(indexingRule, { minLength: 3, maxLength: 6 }),
})

const AWKWARD_TEXT = `"$host" {host} \${HOME} {$HOME} {args.0} \\{a\\} \\" \\n \`a\` }{ caf\u00e9 \\`

const configFrom = ([{ allow, ...production }, { noindex }]) => ({
  ...production,
  comment: AWKWARD_TEXT,
  block: ['Bytespider', 'Twitterbot', 'WhatsApp', 'Instagram', 'Odd.Bot2'],
  groups: [{ userAgent: ['GPTBot', 'ClaudeBot'], disallow: '/', allow }],
  environments: { 'de "$1"': { access: 'public', noindex }, qa: { access: 'noindex' } },
  mirrors: '*.copy.example',
  domains: {
    '*.shop.example': 'qa',
    '*.de.shop.example': 'staging',
    'de.shop.example': 'de "$1"',
    'shop.example': 'production',
    '*.copy.example': 'production',
    '*': 'staging',
  },
})

/** Most URLs are made from the config's own patterns, so that they match or nearly do. */
function visitsFor(samples, seed) {
  const patterns = samples.flatMap(({ disallow, allow, noindex, indexing }) =>
    [disallow, allow, noindex, ...indexing.flatMap(({ paths, except = [] }) => [paths, except])].flat(),
  )
  const near = fc.constantFrom(...patterns).map((each) => each.replace(/\$$/, '').replaceAll('*', 'b/'))
  const spelling = fc.constantFrom(
    String,
    String,
    (path) => path.toLowerCase(),
    (path) => path.replace('a', '%61'),
  )
  const path = fc
    .tuple(near, fc.oneof(fc.constant(''), piece), spelling)
    .map(([start, end, respell]) => respell(start + end))
  const plain = fc.constantFrom('/', '/a/', '/b.pdf', '/robots.txt', '/robots.txt?a', '/robots.txt.pdf')
  const visit = fc.record({
    path: fc.oneof({ arbitrary: path, weight: 4 }, plain),
    host: fc.oneof(fc.constant('shop.example'), fc.constantFrom(...HOSTS, 'x.shop.example')),
    agent: fc.constantFrom(...AGENTS),
  })
  return fc.sample(visit, { seed, numRuns: 400 })
}

/** The order of the crawlers in a header means nothing, and neither does the header of a refusal. */
const summary = (path, status, tag, text) => ({
  isRefused: status === 403,
  tag: status === 403 ? undefined : tag?.split(/, (?=\w+bot:)/).sort(),
  text: /^\/robots\.txt($|\?)/.test(path) ? text : undefined,
})

const ENFORCE = ['@ai', 'Googlebot', 'Twitterbot', 'WhatsApp', 'Instagram', 'Odd.Bot2']

describe.each(Object.entries(SERVERS))('%s', (type, { command, settings }) => {
  async function serve(config, files) {
    const site = createSite(
      {
        'robots.config.js': `export default ${JSON.stringify({ ...config, webServer: { type, enforce: ENFORCE } })}`,
        'dist/index.html': '<!doctype html><html><head></head></html>',
        'dist/b.pdf': '%PDF',
        'template.conf': settings,
        ...files,
      },
      { parent: tmpdir() },
    )
    await site.succeed(`${cli} build --out dist/ && chmod a+rx .`)
    return site.serve(`sed "s/PORT/$PORT/" template.conf > server.conf && ${command}`)
  }

  test.each(Object.entries(MEANINGS))('gives rules their meaning: %s', async (_, row) => {
    const server = await serve(row.config)
    const isNoindex = async (url) => (await server.get(url)).headers['x-robots-tag'] === 'noindex'
    expect(await noindexedBy(isNoindex, row)).toEqual(row.noindex)
  })

  test("keeps the site's own settings, and serves another environment's long file as it is", async () => {
    const disallow = Array.from({ length: 600 }, (_, at) => `/archive/${at}/*.pdf$`)
    const config = {
      block: 'GPTBot',
      noindex: '/admin/',
      environments: { de: { access: 'public', disallow, comment: AWKWARD_TEXT } },
      domains: { 'de.example': 'de', '*': 'production' },
    }
    const server = await serve(config)
    const { status, headers } = await server.get('/admin/7')
    expect([status, headers['x-frame-options'], headers['x-robots-tag']]).toEqual([200, 'DENY', 'noindex'])
    expect((await server.get('/admin/7', { 'user-agent': 'GPTBot/1.2' })).status).toBe(403)

    const file = await server.get('/robots.txt', { host: 'de.example', 'user-agent': 'GPTBot/1.2' })
    const wanted = await createMiddleware(config, { env: {} })(new Request('http://de.example/robots.txt'))
    expect([file.status, file.headers['x-frame-options'], file.text]).toEqual([200, 'DENY', await wanted.text()])
    expect(file.headers['content-type']).toMatch(/^text\/plain/)
  })

  test.each([1, 2, 3])('answers as the middleware does, with seed %i', async (seed) => {
    const samples = fc.sample(rules, { seed, numRuns: 2 })
    const config = { ...configFrom(samples), lint: { 'search-blocked': 'off', 'search-noindexed': 'off' } }
    const server = await serve(config, {
      'dist/.htaccess': 'RewriteEngine On\nRewriteCond %{REQUEST_FILENAME} !-f\nRewriteRule . /index.html [L]\n',
    })
    const middleware = createMiddleware(config, { enforce: ENFORCE, env: {} })

    for (const { path, host, agent } of visitsFor(samples, seed)) {
      const headers = { host, 'user-agent': agent }
      // A real Request would encode some of the characters that a server gets as they are.
      const request = Object.defineProperty(new Request('http://shop.example', { headers }), 'url', {
        value: `http://shop.example${path}`,
      })
      const wanted = await middleware(request, () => new Response())
      const got = await server.get(path, headers)
      expect(summary(path, got.status, got.headers['x-robots-tag'], got.text), `${host} ${path} ${agent}`).toEqual(
        summary(path, wanted.status, wanted.headers.get('x-robots-tag') ?? undefined, await wanted.text()),
      )
    }
    expect(server.log()).not.toMatch(/\[(warn|error)\]/)
  })
})
