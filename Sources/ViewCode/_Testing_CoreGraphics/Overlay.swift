// In a file that imports Swift Testing and CoreGraphics, the compiler takes this module in place of the former.
#if canImport(Testing)
  @_exported import Testing
#endif
