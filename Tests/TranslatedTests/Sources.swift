// These tests are written as for iOS, and reach this target through the plugin.
// include: Tests/IOSSources
// include: Examples/Components
