/// Words that refer to settings by value, so that each front end can name them in its own way.
///
///     let remedy: Phrase = "Add \(.records, "data")."
///     remedy.description     // Add `records: "data"`.
///     remedy.worded(\.flag)  // Add --records data.
public struct Phrase: Sendable, Hashable, CustomStringConvertible {
  private enum Part: Hashable {
    case text(String)
    case setting(Setting)
  }

  private var parts: [Part] = []

  /// The settings that it refers to, in order.
  public var settings: [Setting] {
    parts.compactMap { if case .setting(let setting) = $0 { setting } else { nil } }
  }

  /// The text, with `name` giving the words for each setting.
  public func worded(_ name: (Setting) -> String) -> String {
    parts.map { part in
      switch part {
      case .text(let text): text
      case .setting(let setting): name(setting)
      }
    }.joined()
  }

  public var description: String { worded(\.description) }

  /// The same settings, among changed text.
  func mapText(_ change: (String) -> String) -> Phrase {
    var phrase = self
    phrase.parts = parts.map { if case .text(let text) = $0 { .text(change(text)) } else { $0 } }
    return phrase
  }

  /// One phrase after the other.
  public static func + (left: Phrase, right: Phrase) -> Phrase { "\(left)\(right)" }
}

extension Phrase: ExpressibleByStringInterpolation {
  public struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var phrase = Phrase()

    public init(literalCapacity: Int, interpolationCount: Int) {}

    public mutating func appendLiteral(_ text: String) { phrase.parts.append(.text(text)) }

    /// Adds a part to the phrase.
    public mutating func appendInterpolation(_ value: some CustomStringConvertible) {
      appendLiteral(value.description)
    }

    /// Adds a part to the phrase.
    public mutating func appendInterpolation(_ other: Phrase) { phrase.parts += other.parts }

    /// Adds a part to the phrase.
    public mutating func appendInterpolation(_ setting: Setting) {
      phrase.parts.append(.setting(setting))
    }

    /// Adds a setting with a value.
    public mutating func appendInterpolation(_ setting: Setting, _ value: String) {
      appendInterpolation(setting.set(to: value))
    }

    /// "a, b or c".
    public mutating func appendInterpolation(anyOf settings: [Setting]) {
      for (index, setting) in settings.enumerated() {
        if index > 0 { appendLiteral(index == settings.count - 1 ? " or " : ", ") }
        appendInterpolation(setting)
      }
    }
  }

  public init(stringLiteral text: String) { parts = [.text(text)] }

  public init(stringInterpolation: StringInterpolation) { self = stringInterpolation.phrase }
}
