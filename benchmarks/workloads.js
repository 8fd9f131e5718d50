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
