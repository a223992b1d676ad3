import CharacterGraphSupport

typealias SourceKey = Int
typealias InputKey = Int

// The keys that every store has. The first two are both a source's and an input's.
extension Int {
  static let edits = -1
  /// What no source states: a node that was saved by hand, or that only its edits still keep.
  static let nobody = 0
  /// The source of the files that were given no other.
  static let files: SourceKey = 1
  /// The input of all that was stored before there were sources.
  static let earlierFormat: InputKey = 1
}

/// The rows of `source` and `input`.
struct SourceTable: Equatable {
  struct Source: Equatable {
    var name: String
    var digest: Int64?
    var recipe: String?
  }

  struct Input: Equatable {
    enum Form: Int, CaseIterable {
      case earlierFormat, file, address, filter
      /// A file with no records. One that has some, at the same path, is another file.
      case fileOfLinks
    }

    var source: SourceKey
    var form: Form
    var place: Int64?
    var content: Int64?
    var isUsed = false
  }

  private static let unusedInputsKept = 20

  var sources: [SourceKey: Source] = [:]
  var inputs: [InputKey: Input] = [:]

  func source(of input: InputKey) -> SourceKey { inputs[input]?.source ?? min(input, .nobody) }

  func name(of source: SourceKey) -> String { sources[source]?.name ?? "edits" }

  func source(named name: String) -> SourceKey? {
    let wanted = name.trimmed.folded
    return sources.first { $0.value.name.folded == wanted }?.key
  }

  /// The source with this digest or, if there is none to go by, this name. It is added if it is new.
  mutating func source(for wanted: Source) -> SourceKey {
    let known = wanted.digest.map { digest in sources.first { $0.value.digest == digest }?.key }
    if let key = known ?? source(named: wanted.name) { return key }
    var source = wanted
    // Two addresses may have one host and one last word.
    for number in 2... {
      guard self.source(named: source.name) != nil else { break }
      source.name = "\(wanted.name) (\(number))"
    }
    let key = (sources.keys.max() ?? 0) + 1
    sources[key] = source
    return key
  }

  /// The input with this place or else this content, which is brought up to date, or a new one.
  ///
  /// - Parameter key: The key to give a new one, if it is free.
  mutating func input(for wanted: Input, key: InputKey? = nil) -> InputKey {
    let own = inputs.filter { $0.value.source == wanted.source && $0.value.form == wanted.form }
    func first(_ test: (Input) -> Bool) -> InputKey? { own.filter { test($0.value) }.keys.min() }
    let known =
      first { $0.place == wanted.place && $0.content == wanted.content }
      ?? first { $0.place != nil && $0.place == wanted.place }
      ?? first { $0.content != nil && $0.content == wanted.content }
    let free = key.flatMap { $0 > 0 && inputs[$0] == nil ? $0 : nil }
    let key = known ?? free ?? (inputs.keys.max() ?? 0) + 1
    var input = wanted
    input.place = wanted.place ?? inputs[key]?.place
    input.isUsed = wanted.isUsed || inputs[key]?.isUsed == true
    inputs[key] = input
    return key
  }

  /// Forgets all but the latest few of the inputs that nothing has come from.
  mutating func prune() {
    for key in inputs.filter({ !$0.value.isUsed }).keys.sorted().dropLast(Self.unusedInputsKept) {
      inputs[key] = nil
    }
  }

  /// `files` itself stays, since every store has it.
  mutating func remove(_ source: SourceKey) {
    inputs = inputs.filter { $0.value.source != source || $0.key == .earlierFormat }
    sources[source] = source == .files ? Source(name: "files") : nil
  }
}
