import * as z from 'zod/mini'
import { FLAGS } from './indexing.js'
import type * as Config from './types.js'

// Only the shape is checked here. What the values mean is checked as they are read.

/** A schema for each key of a type, and for no other. So the type check fails for a key that only one of the two has. */
type ShapeOf<Type> = Record<keyof Type, z.ZodMiniType>

/** The message for an unknown key is the list of known keys, from which a suggestion is made. */
function object<Type>(shape: ShapeOf<NoInfer<Type>>): z.ZodMiniType {
  return z.strictObject(shape, Object.keys(shape).join())
}

function configSchema(): z.ZodMiniType {
  const optional = z.optional
  const text = optional(z.string())
  const flag = optional(z.boolean())
  const asList = (value: unknown): unknown => (Array.isArray(value) ? value : [value])
  const list = (item: z.ZodMiniType): z.ZodMiniType => optional(z.pipe(z.transform(asList), z.array(optional(item))))
  const texts = list(z.string())
  const record = (value: z.ZodMiniType): z.ZodMiniType => optional(z.record(z.string(), value))
  const oneOf = (...values: string[]): z.ZodMiniType => optional(z.enum(values))

  const rules: ShapeOf<Config.Rules> = {
    allow: texts,
    disallow: texts,
    crawlDelay: optional(z.number()),
    contentSignal: list(
      object<Config.ContentSignal>({
        paths: texts,
        search: flag,
        'ai-input': flag,
        'ai-train': flag,
        use: oneOf('immediate', 'reference', 'full'),
      }),
    ),
    contentUsage: list(object<Config.ContentUsage>({ paths: texts, 'train-ai': flag, 'ai-use': flag, search: flag })),
    other: record(
      list(
        z.pipe(
          z.transform((value) => (Number.isFinite(value) ? String(value) : value)),
          z.string(),
        ),
      ),
    ),
  }

  const indexing = object<Config.IndexingConfig>({
    paths: texts,
    except: texts,
    userAgent: texts,
    ...(Object.fromEntries(FLAGS.map((key): [string, z.ZodMiniType] => [key, flag])) as Record<
      (typeof FLAGS)[number],
      z.ZodMiniType
    >),
    'max-snippet': optional(z.number()),
    'max-video-preview': optional(z.number()),
    'max-image-preview': oneOf('none', 'standard', 'large'),
    'ai-grounding': oneOf('disallow', 'disallowextended'),
    'ai-training': oneOf('disallow'),
    unavailable_after: optional(
      z.pipe(
        z.transform((value) => (value instanceof Date ? '' : value)),
        z.string(),
      ),
    ),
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
    noindex: optional(
      z.pipe(
        z.transform((value) => (typeof value === 'boolean' ? [] : value)),
        texts,
      ),
    ),
    indexing: list(indexing),
    expect: list(object<Config.Expectation>({ userAgent: texts, allowed: texts, blocked: texts, indexable: texts })),
    lint: record(
      optional(
        z.union([
          z.enum(['off', 'warning', 'error']),
          object<Extract<NonNullable<Config.FileConfig['lint']>['locale-missed'], object>>({ except: texts }),
        ]),
      ),
    ),
  }

  return object<Config.RobotsConfig>({
    ...file,
    environments: record(
      optional(object<Config.EnvironmentConfig>({ access: oneOf('closed', 'public', 'noindex'), ...file })),
    ),
    productionBranch: texts,
    requireEnvironment: flag,
    domains: record(text),
    mirrors: texts,
    webServer: optional(
      object<Config.WebServerConfig>({ type: oneOf('nginx', 'caddy', 'apache'), enforce: texts, file: text }),
    ),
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
