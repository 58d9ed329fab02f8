/** CSS has 96 pixels to the inch, and print wants 300. */
const scale = 300 / 96

/** The same picture, rasterised. */
export async function toPng(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) })
  await image.decode()
  const [width, height] = [scale * image.width, scale * image.height]
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height)
  URL.revokeObjectURL(image.src)
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))
  if (png) return png
  throw new Error('The picture is too large for a PNG in this browser. Download the SVG.')
}
