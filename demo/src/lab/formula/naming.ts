const nameLine = /^[ \t\p{Cf}]*name(?![^\s:=]).*\n?/gimu

/** A formula's text under another name. */
export const withName = (text: string, name: string) =>
  `name ${name}\n${text.replace(nameLine, '')}`
