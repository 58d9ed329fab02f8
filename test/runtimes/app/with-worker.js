const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
worker.onmessage = ({ data }) => console.log(JSON.stringify({ exchange: data }))
worker.onerror = ({ message }) => console.log(JSON.stringify({ exchange: { message } }))
