import ViewTree

extension Element {
  /// Values that are read whole, in whichever of their spellings.
  private static let values = words(
    """
    color rect size point inset edgeInsets directionalEdgeInsets fontDescription font
    autoresizingMask string mutableString real integer constraint viewLayoutGuide keyboardLayoutGuide nil
    userDefinedRuntimeAttribute extendedEdge
    """)

  /// Settings that a picture at rest cannot show, or that count only along with others that are
  /// read. A kind of element before one, or a value after it, narrows it to that.
  private static let harmless = words(
    """
    id key tag userLabel userComments canvasLocation userGuides customClass customModule
    customModuleProvider sceneMemberID storyboardIdentifier restorationIdentifier reuseIdentifier
    useStoryboardIdentifierAsRestorationIdentifier connections gestureRecognizers layoutGuides
    translatesAutoresizingMaskIntoConstraints fixedFrame misplaced ambiguous verifyAmbiguity frame
    frameInset autoresizingMask autoresizesSubviews simulatedAppContext simulatedStatusBarMetrics
    simulatedDestinationMetrics simulatedOrientationMetrics simulatedTopBarMetrics
    simulatedBottomBarMetrics freeformSize contentSizeForViewInPopover customSize tableViewCell
    placeholderIntrinsicWidth placeholderIntrinsicHeight

    opaque contentMode clearsContextBeforeDrawing multipleTouchEnabled exclusiveTouch springLoaded
    accessibilityConfiguration pointerInteraction toolTip role showsMenuAsPrimaryAction
    changesSelectionAsPrimaryAction menu adjustsImageSizeForAccessibilityContentSizeCategory
    adjustsFontForContentSizeCategory showsLargeContentViewer showsExpansionTextWhenTruncated
    preferredBehavioralStyle focusGroupIdentifier

    baselineAdjustment adjustsLetterSpacingToFitWidth minimumFontSize minimumScaleFactor
    usesAttributedText hasAttributedTitle highlightedColor highlightedImage shadowOffset placeholder
    textField.adjustsFontSizeToFit clearsOnBeginEditing editable selectable allowsEditingTextAttributes dataDetectorTypes
    layoutManager textInputTraits findInteractionEnabled tighteningFactorForTruncation
    allowsDefaultTighteningForTruncation baseWritingDirection=natural paragraphStyle.lineBreakMode
    NSOriginalFont NSLanguage NSParagraphStyle NSFont

    button.highlighted button.selected button.disabled button.normal button.fontDescription
    button.lineBreakMode titleShadowColor adjustsImageWhenHighlighted adjustsImageWhenDisabled
    showsTouchWhenHighlighted reversesTitleShadowWhenHighlighted imageEdgeInsets titleEdgeInsets
    contentEdgeInsets contentHorizontalAlignment contentVerticalAlignment segmentControlStyle
    segmentedControl.selected momentary continuous hidesWhenStopped state.title state.titleColor
    state.image state.backgroundImage state.attributedTitle catalog configurationType weight
    preferredSymbolConfiguration preferredSymbolConfigurationForImage wraps autorepeat
    stepper.value minimumValue maximumValue stepValue

    bounces bouncesZoom alwaysBounceVertical alwaysBounceHorizontal pagingEnabled scrollEnabled
    directionalLockEnabled showsHorizontalScrollIndicator showsVerticalScrollIndicator
    indicatorStyle scrollIndicatorInsets keyboardDismissMode delaysContentTouches
    canCancelContentTouches minimumZoomScale maximumZoomScale contentInsetAdjustmentBehavior
    prefetchingEnabled dataMode allowsSelection allowsSelectionDuringEditing allowsMultipleSelection
    allowsMultipleSelectionDuringEditing rowHeight estimatedRowHeight estimatedSectionHeaderHeight
    estimatedSectionFooterHeight sectionHeaderHeight sectionFooterHeight tableView.style
    separatorStyle separatorColor separatorInset separatorInsetReference sectionIndexColor
    sectionIndexBackgroundColor sectionIndexTrackingBackgroundColor sectionIndexMinimumDisplayRowCount
    contentViewInsetsToSafeArea cellLayoutMarginsFollowReadableWidth selectionStyle
    indentationWidth indentationLevel shouldIndentWhileEditing hidesAccessoryWhenEditing
    editingAccessoryType showsReorderControl focusStyle collectionViewLayout

    title navigationItem tabBarItem toolbarItems backBarButtonItem edgesForExtendedLayout
    extendedLayoutIncludesOpaqueBars automaticallyAdjustsScrollViewInsets hidesBottomBarWhenPushed
    modalPresentationStyle modalTransitionStyle definesPresentationContext wantsFullScreenLayout
    providesPresentationContextTransitionStyle clearsSelectionOnViewWillAppear largeTitleDisplayMode
    leftItemsSupplementBackButton translucent prompted=NO barButtonItem.style barButtonItem.title
    navigationBar.insetsLayoutMarginsFromSafeArea navigationBar.clipsSubviews
    navigationBar.layoutMargins userDefinedRuntimeAttributes
    tabBar.insetsLayoutMarginsFromSafeArea toolbar.insetsLayoutMarginsFromSafeArea
    """)

  private static func words(_ text: String) -> Set<String> {
    Set(text.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  /// What may show and no reader has asked for, in and below it, as in `slider.minimumValueImage`.
  var unreadSettings: [String] {
    var found: [String] = []
    var open = [self]
    while let element = open.popLast() {
      func check(_ setting: String, value: String = "") {
        let spellings = [setting, "\(element.name).\(setting)", "\(setting)=\(value)"]
        if !spellings.contains(where: Self.harmless.contains) { found.append(spellings[1]) }
      }
      for (name, value) in element.attributes where !element.asked.contains(name) {
        check(name, value: value)
      }
      for child in element.children {
        if !element.asked.contains(child.role) {
          if child.name != "nil" { check(child.role) }
        } else if !Self.values.contains(child.name), !Self.partlyRead.contains(child.role) {
          open.append(child)
        }
      }
    }
    return found
  }

  /// Groups of which all that shows is read.
  private static let partlyRead = words("textInputTraits layoutGuides collectionViewLayout")
}
