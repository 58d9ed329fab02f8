/** The part of an exchange curve's record that says what it is called, here and elsewhere. */
export interface CurveIdentity {
  readonly name: string
  /** The export and the subpath: `import { p256 } from 'curvewatt/p256'`. */
  readonly id: string
  /** The doc comment of that export. */
  readonly summary: string
  /** Other names. The first is OpenSSL's, unless OpenSSL uses `name`. */
  readonly aliases: readonly string[]
  /** The object identifier in key files. */
  readonly oid: string
  /** The `crv` of a JSON Web Key, where one is registered. */
  readonly jwk?: string
  /** Too weak or deprecated for new designs. Such curves are listed last. */
  readonly dated?: true
}
