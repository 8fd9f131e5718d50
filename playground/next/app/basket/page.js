export default function Basket() {
  return <h1>Your basket</h1>
}
