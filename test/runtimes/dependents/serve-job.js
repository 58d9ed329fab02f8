// Does the job that its argument names whenever its parent asks, as many times as asked.
const job = await (await import(`./jobs/${process.argv[2]}.js`)).prepare()

process.on('message', async (times) => {
  let result
  for (let i = 0; i < times; i++) result = await job()
  process.send(result)
})
process.send('ready')
