/// One of `UIColor`'s colours that follow the appearance, as of iOS 26.
struct SystemColor {
  let name: String
  let light, dark: Color

  /// The numbers are 0xRRGGBBAA.
  private init(_ name: String, light: UInt32, dark: UInt32) {
    self.name = name
    self.light = Color(hex: light >> 8, alpha: Double(light & 255) / 255)
    self.dark = Color(hex: dark >> 8, alpha: Double(dark & 255) / 255)
  }

  static let all = [
    SystemColor("label", light: 0x0000_00FF, dark: 0xFFFF_FFFF),
    SystemColor("secondaryLabel", light: 0x3C3C_4399, dark: 0xEBEB_F599),
    SystemColor("tertiaryLabel", light: 0x3C3C_434C, dark: 0xEBEB_F54C),
    SystemColor("quaternaryLabel", light: 0x3C3C_432D, dark: 0xEBEB_F528),
    SystemColor("placeholderText", light: 0x3C3C_434C, dark: 0xEBEB_F54C),
    SystemColor("link", light: 0x007A_FFFF, dark: 0x0984_FFFF),
    SystemColor("separator", light: 0x3C3C_431F, dark: 0x5454_5880),
    SystemColor("opaqueSeparator", light: 0xC6C6_C8FF, dark: 0x3838_3AFF),
    SystemColor("systemBackground", light: 0xFFFF_FFFF, dark: 0x0000_00FF),
    SystemColor("secondarySystemBackground", light: 0xF2F2_F7FF, dark: 0x1C1C_1EFF),
    SystemColor("tertiarySystemBackground", light: 0xFFFF_FFFF, dark: 0x2C2C_2EFF),
    SystemColor("systemGroupedBackground", light: 0xF2F2_F7FF, dark: 0x0000_00FF),
    SystemColor("secondarySystemGroupedBackground", light: 0xFFFF_FFFF, dark: 0x1C1C_1EFF),
    SystemColor("tertiarySystemGroupedBackground", light: 0xF2F2_F7FF, dark: 0x2C2C_2EFF),
    SystemColor("systemFill", light: 0x7878_8033, dark: 0x7878_805C),
    SystemColor("secondarySystemFill", light: 0x7878_8029, dark: 0x7878_8052),
    SystemColor("tertiarySystemFill", light: 0x7676_801F, dark: 0x7676_803D),
    SystemColor("quaternarySystemFill", light: 0x7474_8014, dark: 0x7676_802E),
    SystemColor("systemGray", light: 0x8E8E_93FF, dark: 0x8E8E_93FF),
    SystemColor("systemGray2", light: 0xAEAE_B2FF, dark: 0x6363_66FF),
    SystemColor("systemGray3", light: 0xC7C7_CCFF, dark: 0x4848_4AFF),
    SystemColor("systemGray4", light: 0xD1D1_D6FF, dark: 0x3A3A_3CFF),
    SystemColor("systemGray5", light: 0xE5E5_EAFF, dark: 0x2C2C_2EFF),
    SystemColor("systemGray6", light: 0xF2F2_F7FF, dark: 0x1C1C_1EFF),
    SystemColor("systemRed", light: 0xFF38_3CFF, dark: 0xFF42_45FF),
    SystemColor("systemOrange", light: 0xFF8D_28FF, dark: 0xFF92_30FF),
    SystemColor("systemYellow", light: 0xFFCC_00FF, dark: 0xFFD6_00FF),
    SystemColor("systemGreen", light: 0x34C7_59FF, dark: 0x30D1_58FF),
    SystemColor("systemMint", light: 0x00C8_B3FF, dark: 0x00DA_C3FF),
    SystemColor("systemTeal", light: 0x00C3_D0FF, dark: 0x00D2_E0FF),
    SystemColor("systemCyan", light: 0x00C0_E8FF, dark: 0x3CD3_FEFF),
    SystemColor("systemBlue", light: 0x0088_FFFF, dark: 0x0091_FFFF),
    SystemColor("systemIndigo", light: 0x6155_F5FF, dark: 0x6D7C_FFFF),
    SystemColor("systemPurple", light: 0xCB30_E0FF, dark: 0xDB34_F2FF),
    SystemColor("systemPink", light: 0xFF2D_55FF, dark: 0xFF37_5FFF),
    SystemColor("systemBrown", light: 0xAC7F_5EFF, dark: 0xB78A_66FF),
    SystemColor("tint", light: 0x0088_FFFF, dark: 0x0091_FFFF),
  ]
}
