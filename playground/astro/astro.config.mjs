import sitemap from '@astrojs/sitemap'
import { defineConfig } from 'astro/config'
import robots from 'robotsmith/astro'

export default defineConfig({ site: 'https://blog.example', integrations: [robots(), sitemap()] })
