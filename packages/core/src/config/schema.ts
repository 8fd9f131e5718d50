import * as z from 'zod/mini'
import { FLAGS } from './indexing.js'
import type * as Config from './types.js'

// Only the shape is checked here. What the values mean is checked as they are read.

/** A schema for each key of a type, and for no other. So the type check fails for a key that only one of the two has. */
type ShapeOf<Type> = Record<keyof Type, z.ZodMiniType>

/**
 * Every key may be left out. The message for an unknown key is the list of known keys, from which a suggestion is made.
 */
function object<Type>(shape: ShapeOf<NoInfer<Type>>): z.ZodMiniType {
  const entries = Object.entries<z.ZodMiniType>(shape).map(([key, value]) => [key, z.optional(value)])
  return z.strictObject(Object.fromEntries(entries), Object.keys(shape).join())
}

/** Checks a value as `convert` gives it. A union would report the mistakes of every form that the value may have. */
const converted = (convert: (value: unknown) => unknown, schema: z.ZodMiniType): z.ZodMiniType =>
  z.pipe(z.transform(convert), schema)

const list = (item: z.ZodMiniType): z.ZodMiniType =>
  converted((value) => (Array.isArray(value) ? value : [value]), z.array(z.optional(item)))

const record = (value: z.ZodMiniType): z.ZodMiniType => z.record(z.string(), z.optional(value))

function configSchema(): z.ZodMiniType {
  const text = z.string()
  const flag = z.boolean()
  const texts = list(text)

  const rules: ShapeOf<Config.Rules> = {
    allow: texts,
    disallow: texts,
    crawlDelay: z.number(),
    contentSignal: list(
      object<Config.ContentSignal>({
        paths: texts,
        search: flag,
        'ai-input': flag,
        'ai-train': flag,
        use: z.enum(['immediate', 'reference', 'full']),
      }),
    ),
    contentUsage: list(object<Config.ContentUsage>({ paths: texts, 'train-ai': flag, 'ai-use': flag, search: flag })),
    other: record(list(converted((value) => (Number.isFinite(value) ? String(value) : value), text))),
  }

  const indexing = object<Config.IndexingConfig>({
    paths: texts,
    except: texts,
    userAgent: texts,
    ...(Object.fromEntries(FLAGS.map((key): [string, z.ZodMiniType] => [key, flag])) as Record<
      (typeof FLAGS)[number],
      z.ZodMiniType
    >),
    'max-snippet': z.number(),
    'max-video-preview': z.number(),
    'max-image-preview': z.enum(['none', 'standard', 'large']),
    'ai-grounding': z.enum(['disallow', 'disallowextended']),
    'ai-training': z.enum(['disallow']),
    unavailable_after: converted((value) => (value instanceof Date ? '' : value), text),
  })

  const file: ShapeOf<Config.FileConfig> = {
    site: text,
    ...rules,
    block: texts,
    groups: list(object<Config.GroupConfig>({ userAgent: texts, ...rules, comment: text, inherit: flag })),
    sitemap: texts,
    comment: text,
    cleanParam: list(object<Config.CleanParam>({ params: texts, path: text })),
    license: texts,
    noindex: converted((value) => (typeof value === 'boolean' ? [] : value), texts),
    indexing: list(indexing),
    expect: list(object<Config.Expectation>({ userAgent: texts, allowed: texts, blocked: texts, indexable: texts })),
    lint: record(
      z.union([
        z.enum(['off', 'warning', 'error']),
        object<Extract<NonNullable<Config.FileConfig['lint']>['locale-missed'], object>>({ except: texts }),
      ]),
    ),
  }

  return object<Config.RobotsConfig>({
    ...file,
    environments: record(
      object<Config.EnvironmentConfig>({ access: z.enum(['closed', 'public', 'noindex']), ...file }),
    ),
    productionBranch: texts,
    requireEnvironment: flag,
    domains: record(text),
    mirrors: texts,
    webServer: object<Config.WebServerConfig>({
      type: z.enum(['nginx', 'caddy', 'apache']),
      enforce: texts,
      file: text,
    }),
  })
}

/** Made on first use, so that a bundle which checks no config can leave zod out. */
let schema: z.ZodMiniType | undefined

export type ShapeIssue = z.core.$ZodIssue

/** The path of an issue reads as if every single value were a list. */
export function shapeIssues(input: unknown): ShapeIssue[] {
  schema ??= configSchema()
  return (z.safeParse(schema, input).error?.issues ?? []).flatMap(ofIntendedForm)
}

/** For a value that may be a word or an object: the issues of the object's form if it is one, or else the word's. */
function ofIntendedForm(issue: ShapeIssue): ShapeIssue[] {
  if (issue.code !== 'invalid_union') return [issue]
  const [asWord = [], asObject = []] = issue.errors
  const isObject = asObject.every(({ code, path }) => code !== 'invalid_type' || path.length > 0)
  return (isObject ? asObject : asWord).map((each) => ({ ...each, path: [...issue.path, ...each.path] }))
}
