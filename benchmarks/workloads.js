/** Rules as a large catalogue has them: one in ten has a wildcard, half of those at the start, and one in seven is an allow. */
export function rulesOf(count, salt = '') {
  const rules = { allow: [], disallow: [] }
  for (let n = 0; n < count; n++) {
    const plain = `/section-${n % 97}/item-${n}${salt}/`
    const wildcard = n % 20 === 0 ? `/*/report-${n}${salt}.pdf$` : `/section-${n % 97}/*?tag=${n}${salt}`
    rules[n % 7 === 3 ? 'allow' : 'disallow'].push(n % 10 === 0 ? wildcard : plain)
  }
  return rules
}

export function textOf({ allow, disallow }) {
  return [
    'User-agent: *',
    ...disallow.map((path) => `Disallow: ${path}`),
    ...allow.map((path) => `Allow: ${path}`),
    '',
  ].join('\n')
}

/** URLs that meet plain rules, wildcard rules and none, in equal parts. */
export function urlsFor(count) {
  return Array.from({ length: 60 }, (_, index) => {
    const n = (index * 7919) % count
    const paths = [
      `/section-${n % 97}/item-${n}/reviews`,
      `/files/2026/report-${n - (n % 20)}.pdf`,
      `/blog/a-post-about-${n}?page=2`,
    ]
    return `https://shop.example${paths[index % 3]}`
  })
}

/** User-Agent headers that all differ: half from browsers, and half from crawlers. */
export function headersOf(count) {
  const engine = 'AppleWebKit/537.36 (KHTML, like Gecko)'
  return Array.from({ length: count }, (_, n) => {
    const android = `Mozilla/5.0 (Linux; Android 14; Pixel 8) ${engine} Chrome/140.0.${n}.0 Mobile Safari/537.36`
    const headers = [
      android,
      `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${engine} Chrome/140.0.${n}.0 Safari/537.36`,
      `Mozilla/5.0 (X11; Linux x86_64; rv:140.${n}) Gecko/20100101 Firefox/140.${n}`,
      `${android} (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`,
      `Mozilla/5.0 ${engine}; compatible; GPTBot/1.${n}; +https://openai.com/gptbot`,
      `CCBot/2.${n} (https://commoncrawl.org/faq/)`,
    ]
    return headers[n % headers.length]
  })
}

/** A request for each User-Agent header, whose URLs all differ. One in ten is for a page under `/thanks`. */
export function requestsWith(headers) {
  return headers.map((header, n) => {
    const path = n % 10 === 0 ? `/thanks/order-${n}` : `/products/mug-${n}${n % 4 ? '' : '?variant=12'}`
    return new Request(`https://shop.example${path}`, { headers: { host: 'shop.example', 'user-agent': header } })
  })
}

/** Ways to close the site to `count` crawlers, each beside `count` shared rules. */
export function closedGroupsOf(count) {
  const names = Array.from({ length: count }, (_, n) => `Scraper-${lettersOf(n)}`)
  const each = (extra) => ({ groups: names.map((userAgent, n) => ({ userAgent, disallow: '/', ...extra(n) })) })
  const ways = {
    block: { block: names },
    'the same rule': each(() => ({})),
    comments: each((n) => ({ comment: `Ticket ${n}` })),
    delays: each((n) => ({ crawlDelay: n + 1 })),
    'rules of their own': each((n) => ({ disallow: ['/', `/private-${n}/`] })),
    'inherit: false': each((n) => ({ inherit: false, allow: `/open-${n}/` })),
  }
  return Object.fromEntries(Object.entries(ways).map(([way, config]) => [way, { ...rulesOf(count), ...config }]))
}

/** Google reads a crawler's name only up to its first digit. */
const lettersOf = (n) => [...String(n)].map((digit) => 'abcdefghij'[digit]).join('')

/** Rules for query parameters, any two of which can match the same URL. One in ten is an allow. */
export function parameterFile(count, ending = '') {
  const rules = Array.from({ length: count }, (_, n) => `${n % 10 ? 'Disallow' : 'Allow'}: /*?*param${n}=${ending}`)
  return ['User-agent: *', ...rules, ''].join('\n')
}
