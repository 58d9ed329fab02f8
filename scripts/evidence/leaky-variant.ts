/** The lab's double-and-add: the control that the record of branches and the clock must both catch. */
export const LEAKY_VARIANT = 'P-256/jacobian/binary/safegcd'
