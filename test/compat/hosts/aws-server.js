// Stands in for CloudFront: the paths that OpenNext's output gives to S3 are files, and the rest go to the Lambda.
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { fileResponse, isFile, listen, readJson } from './cdn.js'

const { behaviors, origins } = readJson('.open-next/open-next.output.json')
const bucket = resolve('.open-next/assets')

process.chdir(origins.default.bundle)
const { handler } = await import(pathToFileURL('index.mjs'))

const matches = (pattern, path) => new RegExp(`^/${pattern.split('*').map(RegExp.escape).join('.*')}$`).test(path)

listen(async (request) => {
  const { host, pathname, search } = new URL(request.url)
  if (behaviors.some(({ pattern, origin }) => origin === 's3' && matches(pattern, pathname)))
    return isFile(bucket + pathname) ? fileResponse(bucket + pathname) : new Response(null, { status: 404 })

  // The Lambda has a host name of its own, and gets the visitor's in a header.
  const { statusCode, headers, body, isBase64Encoded } = await handler({
    version: '2.0',
    rawPath: pathname,
    rawQueryString: search.slice(1),
    headers: { ...Object.fromEntries(request.headers), host: 'lambda.example', 'x-forwarded-host': host },
    requestContext: { http: { method: 'GET', sourceIp: '127.0.0.1' } },
  })
  return new Response(Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8'), { status: statusCode, headers })
})
