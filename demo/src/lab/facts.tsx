/** Named values. Each item's pieces stay whole where a line has room for them. */
export const Facts = ({ items }: { items: Readonly<Record<string, readonly string[]>> }) => (
  <dl class="facts">
    {Object.entries(items).map(
      ([name, pieces]) =>
        pieces.length > 0 && (
          <>
            <dt>{name}</dt>
            <dd>
              {pieces.map((piece) => (
                <code>{piece}</code>
              ))}
            </dd>
          </>
        ),
    )}
  </dl>
)
