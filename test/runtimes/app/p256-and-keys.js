import { p256 } from 'curvewatt'
import { exportKey, importKey } from 'curvewatt/keys'

console.log(exportKey(importKey(p256, location.hash), 'spki-pem'))
