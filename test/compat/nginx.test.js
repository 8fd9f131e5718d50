import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from '../support/frameworks.js'
import { configOf, createSite } from '../support/site.js'
import { install, outside } from './install.js'

test("the deployment page's nginx recipe", async () => {
  const page = readFileSync(new URL('../../docs/deployment.md', import.meta.url), 'utf8')
  const [, commands, settings] = /behind nginx.*?```sh\n(.*?)```.*?```nginx\n(.*?)```/s.exec(page)
  const site = createSite({ 'robots.config.ts': configOf(SHOP) }, outside())
  await install(site)
  await site.succeed(`set -e\n${commands}chmod a+rx .`)
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path tmp;`)
    .join(' ')
  const local = settings.replace('listen 80', 'listen 127.0.0.1:PORT').replace(/root .*;/, 'root dist;')
  site.write('template.conf', `daemon off; pid nginx.pid; events {} http { access_log off; ${temporary} ${local} }`)
  const server = await site.serve(
    'sed "s/PORT/$PORT/" template.conf > nginx.conf && nginx -p "$PWD" -c nginx.conf -e stderr',
  )
  expect([await server.robots({ host: 'shop.example' }), await server.robots()]).toEqual([
    SHOP_FILE,
    expect.stringMatching(CLOSED),
  ])
})
