import ViewTree

/// Where the members of a stack that wraps lie. It is found from the sizes of one pass of layout,
/// and the next takes it as given.
struct Flow: Equatable {
  struct Place: Equatable {
    var along = 0.0, across = 0.0
    var lineThickness = 0.0
  }

  /// The places of the members that show, by their nodes.
  private(set) var places: [Int: Place] = [:]
  /// The length that one line would need, and the thickness of all lines.
  private(set) var length = 0.0, thickness = 0.0

  init() {}

  init(_ stack: Stack, of node: LayoutNode, among nodes: [LayoutNode]) {
    func length(of node: LayoutNode, _ axis: Axis, inside insets: EdgeInsets? = nil) -> Double {
      let ends = axis.ends(of: insets ?? node.layout.alignmentRectInsets)
      return axis.length(of: node.box.size) - ends.start - ends.end
    }
    let room = length(
      of: node, stack.axis, inside: node.layout.layoutMargins == nil ? nil : node.margins)
    var lines: [[Int]] = []
    var (end, gap) = (0.0, 0.0)
    for member in node.subviews where !nodes[member].isCollapsed {
      let own = length(of: nodes[member], stack.axis)
      self.length += gap + own
      if lines.isEmpty || end + gap + own > room + 1e-6 {
        lines.append([])
        (end, gap) = (0, 0)
      }
      lines[lines.count - 1].append(member)
      places[member] = Place(along: end + gap)
      (end, gap) = (end + gap + own, nodes[member].layout.customSpacing ?? stack.spacing)
    }
    for (number, line) in lines.enumerated() {
      let start = thickness + (number > 0 ? stack.lineSpacing ?? stack.spacing : 0)
      let thickest = line.map { length(of: nodes[$0], stack.axis.across) }.max() ?? 0
      for member in line {
        places[member]?.across = start
        places[member]?.lineThickness = thickest
      }
      thickness = start + thickest
    }
  }
}

extension LayoutTree {
  /// Breaks the stacks that wrap into lines. Tells whether any changed.
  mutating func reflowStacks() -> Bool {
    var changed = false
    for index in nodes.indices {
      guard let stack = nodes[index].layout.stack, stack.wraps else { continue }
      let flow = Flow(stack, of: nodes[index], among: nodes)
      changed = flows.updateValue(flow, forKey: index) != flow || changed
    }
    return changed
  }
}
