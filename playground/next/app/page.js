export default function Home() {
  return (
    <main>
      <h1>A shop, built with Next</h1>
      <a href="/robots.txt">robots.txt</a>
    </main>
  )
}
