import { type Diagnostic, finding, mistake, quote } from '@robotsmith/core/diagnostics'
import { type Fetched, MOST_REDIRECTS } from '../../input/fetch-url.js'
import { isFailure } from '../sources/server.js'

/** What Google makes of the way that a file is served. */
export function checkHttp({ status, headers, redirects }: Fetched): Diagnostic[] {
  const failed = (what: string, hint: string): Diagnostic[] => [mistake('http-status', `The server ${what}`, hint)]
  if (isFailure(status))
    return failed(
      `answers with ${status}, so Google stops crawling the whole site for now.`,
      'Make /robots.txt answer with 200.',
    )
  if (status >= 400)
    return failed(
      `answers with ${status}, which crawlers take as "crawl everything".`,
      'Serve the file with 200, outside any login.',
    )
  if (status >= 300) {
    const how =
      redirects.length === MOST_REDIRECTS
        ? `redirects more than ${MOST_REDIRECTS} times`
        : `answers with ${status} and no URL to follow`
    return failed(`${how}, which crawlers take as "crawl everything".`, 'Serve /robots.txt without redirects.')
  }

  const found: Diagnostic[] = []
  const contentType = headers.get('content-type') ?? ''
  const last = redirects.at(-1)
  if (last)
    found.push(
      finding(
        'http-redirect',
        `The file is reached by a redirect, at ${quote(last)}.`,
        `Crawlers follow up to ${MOST_REDIRECTS}, and apply the rules to the first host.`,
      ),
    )
  if (!/^text\/plain\s*(;\s*charset="?(utf-?8|us-ascii)"?\s*)?$/i.test(contentType))
    found.push(
      finding(
        'http-content-type',
        `The file is served as ${quote(contentType)}.`,
        'Serve it as "text/plain; charset=utf-8".',
      ),
    )
  return found
}
