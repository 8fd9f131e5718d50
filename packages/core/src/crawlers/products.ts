// People name a product in place of its crawlers, and no crawler answers to that name.

/** By lower-case name without spaces. The crawler that most people mean comes first. */
const CRAWLERS_OF_PRODUCT = new Map<string, string[]>([
  ['alexa', ['Amazonbot', 'Amzn-SearchBot', 'Amzn-User']],
  ['appleintelligence', ['Applebot-Extended']],
  ['bard', ['Google-Extended']],
  ['bing', ['bingbot']],
  ['bingai', ['bingbot']],
  ['bingchat', ['bingbot']],
  ['chatgpt', ['GPTBot', 'OAI-SearchBot', 'ChatGPT-User']],
  ['claude', ['ClaudeBot', 'Claude-SearchBot', 'Claude-User']],
  ['copilot', ['bingbot']],
  ['duckduckgo', ['DuckDuckBot']],
  ['gemini', ['Google-Extended', 'Gemini-Deep-Research']],
  ['googlegemini', ['Google-Extended', 'Gemini-Deep-Research']],
  ['grok', ['GrokBot', 'xAI-Grok']],
  ['kimi', ['KimiBot', 'Kimi-SearchBot', 'Kimi-User']],
  ['lechat', ['MistralAI-Training', 'MistralAI-Index', 'MistralAI-User']],
  ['llama', ['meta-externalagent']],
  ['meta', ['meta-externalagent', 'meta-webindexer', 'meta-externalfetcher']],
  ['metaai', ['meta-externalagent', 'meta-webindexer', 'meta-externalfetcher']],
  ['microsoftcopilot', ['bingbot']],
  ['mistral', ['MistralAI-Training', 'MistralAI-Index', 'MistralAI-User']],
  ['perplexity', ['PerplexityBot', 'Perplexity-User']],
  ['qwen', ['QwenBot', 'TongyiBot']],
  ['siri', ['Applebot']],
  ['yahoo', ['Slurp']],
])

export const crawlersOfProduct = (name: string): string[] | undefined =>
  CRAWLERS_OF_PRODUCT.get(name.toLowerCase().replace(/[ _-]/g, ''))
