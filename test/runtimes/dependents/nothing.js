// An application that has no noble.
console.log('done')
