/** The address of worker.ts, from vite.config.ts. */
declare module 'worker-url' {
  const url: string
  export default url
}
