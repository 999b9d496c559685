/// One of the commonest SF Symbols, with the icon of Bootstrap Icons that stands in for it.
package struct SystemSymbol: Sendable {
  package let icon: String
  /// An estimate of the symbol's size beside text of `pointSize`.
  package let size: Size

  package static let pointSize = 17.0

  /// The pixels to the point that give a symbol some size, and a scale such as `large`.
  package static func imageScale(pointSize size: Double?, scale: String?) -> Double {
    let factor = scale == "small" ? 0.78 : scale == "large" ? 1.28 : 1
    return (pointSize / (size ?? pointSize).clamped(to: 0.1...10_000) / factor).rounded(places: 5)
  }

  /// Finds a symbol by its name. `forward` and `backward` in it follow the direction.
  package init?(_ name: String, direction: LayoutDirection = .leftToRight) {
    // Most scenes name only such files, and so never read the table.
    let isFile = [".png", ".jpg", ".jpeg", ".heic", ".webp"].contains(where: name.hasSuffix)
    guard !isFile, name.utf8.count < 64, let known = Self.all[name] else { return nil }
    let turned = name.replacing(".forward", with: ".left").replacing(".backward", with: ".right")
    self = (direction == .rightToLeft ? Self.all[turned] : nil) ?? known
  }

  private init(icon: String, size: Size) { (self.icon, self.size) = (icon, size) }

  private static let all: [String: SystemSymbol] = {
    var all = [String: SystemSymbol](minimumCapacity: 400)
    for row in table.fields(between: ",") {
      let words = row.fields(between: " \n")
      let size = Size(width: Double(words[2]) ?? 0, height: Double(words[3]) ?? 0)
      let parts = words[0].fields(between: ".+")
      let neutral = parts.map { $0 == "right" ? "forward" : $0 == "left" ? "backward" : $0 }
      for spelling in neutral == parts ? [parts] : [parts, neutral] {
        let name = spelling.joined(separator: ".")
        all[name] = SystemSymbol(icon: words[1], size: size)
        if words[0].hasSuffix("+") {
          all[name + ".fill"] = SystemSymbol(icon: words[1] + "-fill", size: size)
        }
      }
    }
    return all
  }()

  /// A name, an icon, a width and a height. With `+`, both also have a filled form.
  private static let table = """
    chevron.left chevron-left 12.7 16.7, chevron.right chevron-right 12.7 16.7,
    chevron.up chevron-up 18.7 10.3, chevron.down chevron-down 18.7 10.3,
    chevron.up.chevron.down chevron-expand 14.7 18.3,
    chevron.compact.up chevron-compact-up 19.7 8,
    chevron.compact.down chevron-compact-down 19.7 8,
    chevron.right.circle+ arrow-right-circle 20 19, chevron.left.circle+ arrow-left-circle 20 19,
    chevron.down.circle+ arrow-down-circle 20 19, chevron.up.circle+ arrow-up-circle 20 19,
    arrow.left arrow-left 20 15.3, arrow.right arrow-right 20 15.3, arrow.up arrow-up 16.7 18.3,
    arrow.down arrow-down 16.7 18.3, arrow.up.right arrow-up-right 16.7 15,
    arrow.up.circle+ arrow-up-circle 20 19, arrow.down.circle+ arrow-down-circle 20 19,
    arrow.left.circle+ arrow-left-circle 20 19, arrow.right.circle+ arrow-right-circle 20 19,
    arrow.clockwise arrow-clockwise 18 20, arrow.counterclockwise arrow-counterclockwise 18 20,
    arrow.triangle.2.circlepath arrow-repeat 23.3 19, arrow.2.circlepath arrow-repeat 23.3 19,
    arrow.up.arrow.down arrow-down-up 24.3 18.3, arrow.left.arrow.right arrow-left-right 20.3 22,
    arrow.uturn.left arrow-90deg-left 19.3 18, arrow.uturn.right arrow-90deg-right 19.3 18,
    arrow.turn.down.right arrow-return-right 20 17, arrow.down.to.line download 16.7 19,
    arrow.up.right.square box-arrow-up-right 20 18,
    arrow.up.left.and.arrow.down.right arrows-angle-expand 20 18,
    arrowshape.turn.up.left+ reply 21.7 17.3, arrow.triangle.2.circlepath.camera+ camera 25 18.3,
    arrow.down.doc+ file-earmark-arrow-down 18.7 21, arrow.up.doc+ file-earmark-arrow-up 18.7 21,
    xmark x-lg 17.3 15.3, multiply x-lg 15.7 13.3, plus plus-lg 18 16, minus dash-lg 18 3.7,
    checkmark check-lg 18.7 16.7, ellipsis three-dots 18.3 5.3, questionmark question-lg 13.3 18,
    exclamationmark exclamation-lg 7 17.3, info info-lg 10.7 16.3, at at 20.7 20,
    number hash 19 19, circle+ circle 20 19, xmark.circle+ x-circle 20 19,
    multiply.circle+ x-circle 20 19, plus.circle+ plus-circle 20 19,
    minus.circle+ dash-circle 20 19, checkmark.circle+ check-circle 20 19,
    info.circle+ info-circle 20 19, questionmark.circle+ question-circle 20 19,
    exclamationmark.circle+ exclamation-circle 20 19, ellipsis.circle three-dots 20 19,
    largecircle.fill.circle record-circle 20 19, record.circle+ record-circle 20 19,
    nosign slash-circle 20 19, square+ square 20 18, checkmark.square+ check-square 20 18,
    plus.square+ plus-square 20 18, exclamationmark.triangle+ exclamation-triangle 20.7 18,
    checkmark.seal+ patch-check 21.3 20.7, checkmark.shield shield-check 18.7 19,
    shield+ shield 18.7 19, magnifyingglass search 20.3 18.7, gear gear 22 21.3,
    gearshape+ gear 20.7 20, slider.horizontal.3 sliders 20 16, line.3.horizontal list 20.7 10.3,
    line.horizontal.3 list 20.7 10.3, line.3.horizontal.decrease filter 21.3 12,
    line.3.horizontal.decrease.circle+ filter-circle 20 19, list.bullet list-ul 21 14.7,
    list.number list-ol 20.7 17, square.grid.2x2+ grid 20 18, square.stack+ collection 19.3 21.7,
    square.stack.3d.up stack 20.7 22, sidebar.left layout-sidebar 23 18,
    rectangle.portrait.and.arrow.right box-arrow-right 24 20,
    square.and.arrow.up box-arrow-up 19 22, square.and.arrow.up.fill box-arrow-up 19 21.7,
    square.and.arrow.down box-arrow-in-down 19 21, square.and.pencil pencil-square 21 20.3,
    pencil pencil 17 15.3, trash+ trash 19.3 21, link link-45deg 20.7 20,
    paperclip paperclip 20.3 20.7, scissors scissors 21.3 17, paintbrush+ brush 22.7 23,
    wand.and.stars magic 20.7 21, sparkles stars 18.7 21.7, crop crop 23 22,
    textformat fonts 24.3 14.3, house+ house 24 20, person+ person 18.7 17.3,
    person.2+ people 26.3 18, person.3+ people 34.3 16.7, person.circle person-circle 20 19,
    person.circle.fill person-circle 20 19, person.crop.circle person-circle 20 19,
    person.crop.circle.fill person-circle 20 19, person.badge.plus person-plus 21.7 19,
    heart+ heart 20.7 17.3, star+ star 22 20, bookmark+ bookmark 17.3 20, flag+ flag 19.3 18.3,
    tag+ tag 22.7 21, pin+ pin 18.7 22, bell+ bell 19.7 19.3, bell.slash+ bell-slash 20.3 20.3,
    hand.thumbsup+ hand-thumbs-up 20.7 21, hand.thumbsdown+ hand-thumbs-down 20.7 21,
    face.smiling+ emoji-smile 20 19, eye+ eye 26.3 16.7, eye.slash+ eye-slash 26.3 17.7,
    lock+ lock 16.7 18.7, lock.open+ unlock 21.7 18.7, key+ key 24 13.3,
    touchid fingerprint 21 20, faceid person-bounding-box 20.7 19, doc+ file-earmark 18.7 21,
    doc.text+ file-earmark-text 18.7 21, doc.on.doc files 21 23.3,
    doc.badge.plus file-earmark-plus 21.3 22, doc.on.clipboard clipboard 21.3 23,
    folder+ folder 23.3 17.7, folder.badge.plus folder-plus 26.3 18.7, tray+ inbox 23.3 16.7,
    archivebox+ archive 21.3 18.3, book+ book 23 18, newspaper newspaper 22.7 19,
    calendar calendar3 21 18, clock+ clock 20 19, clock.arrow.circlepath clock-history 21.3 19,
    alarm+ alarm 20 20.3, timer stopwatch 20 19, hourglass hourglass-split 14.7 19.3,
    envelope+ envelope 24.3 16.7, envelope.open+ envelope-open 24.3 22, paperplane+ send 21.7 20,
    message+ chat 22.3 19, bubble.left+ chat-left 22.7 20, bubble.right+ chat-right 22.7 20,
    phone+ telephone 19.7 17.7, video+ camera-video 25 15.7, mic+ mic 17.3 20.3,
    mic.slash+ mic-mute 18.3 20.3, camera+ camera 25 18.3, photo+ image 23.3 18,
    photo.on.rectangle images 25 20, film film 23 18, play+ play 15 15.7, pause+ pause 13.3 15.7,
    stop+ stop 17.3 15.7, play.circle+ play-circle 20 19, pause.circle+ pause-circle 20 19,
    forward+ fast-forward 26.3 14.7, backward+ rewind 26.3 14.7, forward.end+ skip-end 17.7 14.7,
    backward.end+ skip-start 17.7 14.7, repeat repeat 21 17.3, shuffle shuffle 23 17.3,
    speaker+ volume-off 14.7 16.7, speaker.wave.2+ volume-up 22.7 16.7,
    speaker.slash+ volume-mute 18.3 18.3, music.note music-note 14.7 19,
    music.note.list music-note-list 21.3 19, headphones headphones 20.7 19.3,
    waveform soundwave 18.7 19.3, tv+ tv 24.3 19, globe globe 20 19, safari+ compass 20 19,
    map+ map 21.3 18.7, mappin pin-map 11 21, mappin.and.ellipse geo-alt 19.3 21.3,
    location+ cursor 20.3 18.3, airplane airplane 23 19.3, car+ car-front 24 18,
    cart+ cart 24 19, bag+ bag 19.3 19.7, creditcard+ credit-card 24 17, gift+ gift 20.7 21,
    dollarsign.circle coin 20 19, chart.bar+ bar-chart 25.7 18, chart.pie+ pie-chart 20 19,
    qrcode qr-code 20 18, qrcode.viewfinder qr-code-scan 20.7 19,
    barcode.viewfinder upc-scan 22.7 19, printer+ printer 23 20.7, iphone phone 15.3 20,
    keyboard keyboard 26 16.7, wifi wifi 22 16, wifi.slash wifi-off 22 19,
    antenna.radiowaves.left.and.right broadcast-pin 21.3 18, icloud+ cloud 25 17,
    cloud+ cloud 25 17, icloud.and.arrow.down cloud-download 25 22,
    icloud.and.arrow.up cloud-upload 25 22, sun.max+ sun 21.3 20.7, moon+ moon 19 18.3,
    bolt+ lightning-charge 17.3 21.3, flame fire 18.3 20.7, lightbulb+ lightbulb 16.3 22,
    drop+ droplet 15.3 19.7, wrench wrench 21 21, hammer hammer 24.3 23, ladybug+ bug 22.7 21.3,
    power power 19.7 19.7
    """
}

extension String {
  /// Every scene with an image waits for the table, and characters split far slower than bytes.
  fileprivate func fields(between separators: String) -> [String] {
    let marks = Array(separators.utf8)
    return Array(utf8).split(whereSeparator: marks.contains).map {
      String(decoding: $0, as: UTF8.self)
    }
  }
}
