/** The page in real browsers. The suites share this file, and so one server and one Chromium. */

import './suites/compare.js'
import './suites/list.js'
import './suites/storage.js'
import './suites/settings.js'
import './suites/reasons.js'
import './suites/links.js'
import './suites/energy.js'
import './suites/study.js'
import './suites/lab.js'
import './suites/pictures.js'
import './suites/other-browsers.js'
