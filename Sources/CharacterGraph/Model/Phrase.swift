/// Words that refer to settings by value, so that each front end can name them in its own way.
///
///     let remedy: Phrase = "Add \(.records, "data")."
///     remedy.description  // Add `records: "data"`.
package struct Phrase: Sendable, Hashable, CustomStringConvertible {
  private enum Part: Hashable {
    case text(String)
    case setting(Setting)
  }

  private var parts: [Part] = []

  /// The settings that it refers to, in order.
  package var settings: [Setting] {
    parts.compactMap { if case .setting(let setting) = $0 { setting } else { nil } }
  }

  /// The text, with `name` giving the words for each setting.
  package func worded(_ name: (Setting) -> String) -> String {
    parts.map { part in
      switch part {
      case .text(let text): text
      case .setting(let setting): name(setting)
      }
    }.joined()
  }

  package var description: String { worded { "`\($0)`" } }

  /// The same settings, among changed text.
  func mapText(_ change: (String) -> String) -> Phrase {
    var phrase = self
    phrase.parts = parts.map { if case .text(let text) = $0 { .text(change(text)) } else { $0 } }
    return phrase
  }

  package static func + (left: Phrase, right: Phrase) -> Phrase { "\(left)\(right)" }
}

extension Phrase: ExpressibleByStringInterpolation {
  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var phrase = Phrase()

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ text: String) { phrase.parts.append(.text(text)) }

    package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
      appendLiteral(value.description)
    }

    package mutating func appendInterpolation(_ other: Phrase) { phrase.parts += other.parts }

    package mutating func appendInterpolation(_ setting: Setting) {
      phrase.parts.append(.setting(setting))
    }

    package mutating func appendInterpolation(_ option: Setting.Name, _ value: String? = nil) {
      appendInterpolation(Setting(option, value))
    }

    /// "a, b or c".
    package mutating func appendInterpolation(anyOf settings: [Setting]) {
      for (index, setting) in settings.enumerated() {
        if index > 0 { appendLiteral(index == settings.count - 1 ? " or " : ", ") }
        appendInterpolation(setting)
      }
    }
  }

  package init(stringLiteral text: String) { parts = [.text(text)] }

  package init(stringInterpolation: StringInterpolation) { self = stringInterpolation.phrase }
}
