// Regular expressions that PCRE and Caddy's RE2 read alike, so none looks ahead or behind.
import { spelledOut } from '@robotsmith/core/protocol'

/** Matches just this text. What could end a string or start a variable in a server's config is written in hex. */
export const regexForText = (text: string): string =>
  text.replace(/[^\w/=&,:@~\u0080-\uffff-]/g, (character) =>
    '.?+*()[]|^'.includes(character) ? `\\${character}` : `\\x${Buffer.from(character).toString('hex')}`,
  )

/** Makes a part of the text the value's `$1`. The group has a name because nginx needs one. */
export const capture = (regex: string): string => `(?P<robotsmith_part>${regex})`

/** For the URL as it was sent, which a space may follow. `%2f` is `%2F`, and nothing is decoded. */
export function urlRegex(pattern: string, withQuery: boolean): string {
  const end = withQuery ? ' ' : '? '
  const any = `[^${end}]*`
  const inAnyCase = (part: string, index: number): string => (index % 2 ? `(?i:${part})` : regexForText(part))
  const exactly = (text: string): string =>
    text
      .split(/((?:%[\dA-F]{2})+)/)
      .map(inAnyCase)
      .join('')
  // The "a" of "/*a" must not be found in "%a9".
  const wholeEscapes = `(?:[^%${end}]*%\\w\\w)*[^%${end}]*`
  const afterStar = (text: string): string => text && (/^[\dA-F]?[a-f]/.test(text) ? wholeEscapes : any) + exactly(text)
  const [start = '', ...rest] = spelledOut(pattern).split('*')
  return exactly(start) + rest.map(afterStar).join('') + (rest.at(-1) === '' ? '' : `(?:$|[${end}])`)
}

export const ROBOTS_TXT = urlRegex('/robots.txt$', false)

/** For `shop.example` or `*.shop.example` in a Host header. */
export function hostRegex(domain: string): string {
  const name = domain.startsWith('*.') ? `\\S*${regexForText(domain.slice(1))}` : regexForText(domain)
  return `(?i:${name})\\.?(?::\\d*)?`
}
