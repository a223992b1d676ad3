import CharacterGraphSupport
import StreamingJSON

/// An input whose shape is not clear, and the ways in, which are kept apart so that each can be tried.
struct Doubt: Error {
  var code = GraphError.Code.unclearShape
  let message: Phrase
  /// Settings of which any one would end the doubt.
  var choices: [Setting] = []
  /// Sentences, each with settings that go together.
  var ways: [Phrase] = []
  var place: SourcePlace?

  var error: GraphError {
    let sentences = (choices.isEmpty ? [] : ["Choose with \(anyOf: choices)."]) + ways
    let advice = sentences.first.map { sentences.dropFirst().reduce($0) { "\($0) \($1)" } }
    return GraphError(code, message, advice: advice, at: place)
  }

  func placed(in file: String, at location: JSONLocation) -> Doubt {
    var doubt = self
    doubt.place = SourcePlace(file: file, location)
    return doubt
  }

  func error(in file: String, at location: JSONLocation) -> GraphError {
    placed(in: file, at: location).error
  }
}

extension Doubt {
  init(message: Phrase, advice: Phrase) { self.init(message: message, ways: [advice]) }

  /// - Parameter areLone: Whether each place is one object, so that they may be one keyed list.
  init(between places: [[String]], areLone: Bool = false) {
    let paths = places.map(Route.describe)
    self.init(
      message: "the records could be at \(Wording.list(paths, "or"))",
      choices: paths.prefix(3).map { Setting(.records, $0) })
    let parent = Array(places.first?.dropLast() ?? [])
    if areLone, places.allSatisfy({ $0.dropLast().elementsEqual(parent) }) {
      ways = ["For all of them, add \(.records, Route.describe(parent))"]
    } else if places.count <= 40, !places.contains(where: \.isEmpty) {
      ways = ["If they all hold characters, add \(.records, paths.joined(separator: ","))"]
    }
  }

  /// A lone record could also be the envelope of a list.
  init(recordAt keys: [String], holdingListAt list: [String]) {
    let (inner, outer) = (Route.describe(keys + list), Route.describe(keys))
    self.init(
      message: "\(keys.isEmpty ? "this object" : outer) has an id or a name, like a record, "
        + "and also holds records at \(inner)",
      ways: [
        "To import that list, add \(.records, inner).",
        "To import the object itself, add \(.records, outer) (and \(.relations, Route.describe(list)) if the list is its edges).",
      ])
  }
}
