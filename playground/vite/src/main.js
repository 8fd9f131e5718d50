const response = await fetch('/robots.txt')
document.querySelector('pre').textContent = await response.text()
