package teach

// Difference lets the property test do without files.
var Difference = difference
