// Foundation's calls that take a selector, through those that take a block.
extension Timer {
  public convenience init(
    timeInterval: TimeInterval, target: Any, selector: Selector, userInfo: Any?, repeats: Bool
  ) {
    nonisolated(unsafe) let target = target
    self.init(timeInterval: timeInterval, repeats: repeats) {
      MemberTable.perform(selector, on: target, with: $0)
    }
  }

  @discardableResult
  public static func scheduledTimer(
    timeInterval: TimeInterval, target: Any, selector: Selector, userInfo: Any?, repeats: Bool
  ) -> Timer {
    let timer = Timer(
      timeInterval: timeInterval, target: target, selector: selector, userInfo: userInfo,
      repeats: repeats)
    RunLoop.current.add(timer, forMode: .default)
    return timer
  }
}

extension NotificationCenter {
  /// The observer keeps a token, and is told for as long as it lives and has it.
  public func addObserver(
    _ observer: Any, selector: Selector, name: Notification.Name?, object: Any?
  ) {
    nonisolated(unsafe) weak let target = observer as AnyObject
    setAssociated(true, of: observer as AnyObject, forKey: name)
    _ = addObserver(forName: name, object: object, queue: nil) { notification in
      if let target, associated(of: target, forKey: name) != nil {
        MemberTable.perform(selector, on: target, with: notification)
      }
    }
  }

  public func removeObserver(_ observer: some NSObject, name: Notification.Name, object: Any?) {
    if associated(of: observer, forKey: name) != nil {
      setAssociated(nil, of: observer, forKey: name)
    } else {
      removeObserver(observer as Any, name: name, object: object)
    }
  }
}

extension NSObject {
  public func perform(_ selector: Selector, with argument: Any?, afterDelay delay: TimeInterval) {
    nonisolated(unsafe) let (target, argument) = (self, argument)
    let timer = Timer.scheduledTimer(withTimeInterval: delay, repeats: false) { _ in
      MemberTable.perform(selector, on: target, with: argument)
    }
    setAssociated(waiting + [(selector, timer)], of: self, forKey: "waiting")
  }

  public static func cancelPreviousPerformRequests(
    withTarget target: Any, selector: Selector? = nil, object: Any? = nil
  ) {
    for request in (target as? NSObject)?.waiting ?? []
    where selector == nil || request.selector == selector { request.timer.invalidate() }
  }

  private var waiting: [(selector: Selector, timer: Timer)] {
    (associated(of: self, forKey: "waiting") as? [(selector: Selector, timer: Timer)] ?? []).filter(
      \.timer.isValid)
  }
}
