// Takes the place of a package that is loaded and never called.
module.exports = {};
