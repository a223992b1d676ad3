import CharacterGraphSupport

enum Names {
  /// Whether two names may well be one character's: `Ann` and `Ann Lee`, `Cy` and `Cyril`, or a
  /// name and its misprint.
  static func areRelated(_ one: String, _ other: String) -> Bool {
    let (left, right) = (words(of: one), words(of: other))
    let (shorter, longer) = left.count <= right.count ? (left, right) : (right, left)
    let isContained = shorter.allSatisfy { word in
      longer.contains {
        $0 == word
          || (word.last?.isLetter == true && min($0.count, word.count) > 1
            && ($0.hasPrefix(word) || word.hasPrefix($0)))
      }
    }
    let isMisprint =
      min(one.count, other.count) > 5 && max(one.count, other.count) < 100
      && one.filter(\.isNumber) == other.filter(\.isNumber)
      && Spelling.distance(one.folded, other.folded) <= min(one.count, other.count) / 6
    return isContained || isMisprint
  }

  private static func words(of name: String) -> [Substring] {
    name.folded.split { !$0.isLetter && !$0.isNumber }
  }
}
