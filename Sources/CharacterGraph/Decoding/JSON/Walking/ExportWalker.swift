import CharacterGraphSupport
import StreamingJSON

/// Reads the formats that an export writes, in which nothing is guessed.
enum ExportWalker {
  private static let lineKeys = [
    "id", "name", "avatarPath", "attributes", "studios", "friends", "relations",
  ]
  private static let keys = Set(lineKeys + ["kind", "origin", "continued"])

  /// Whether a value is a line of an export as JSON Lines.
  static func isLine(_ object: JSONNode) -> Bool {
    let keys = object.members.compactMap(\.key.string).filter { $0 != "kind" }
    // The value may be only the start of a line, cut in its list of friends.
    return keys.count >= lineKeys.count - 1 && lineKeys.starts(with: keys)
      && object["attributes"]?.isObject == true
  }

  static func walkRelation(_ value: JSONNode, _ output: inout BatchBuilder) throws(Unusable) {
    guard let name = value["name"]?.string, !name.loose.isEmpty else {
      throw Unusable(value, "is not a relation: it has no name")
    }
    let index = output.relations.index(
      adding: Relation(
        name: name, isInferred: value["inferred"]?.kind == .true,
        isGuess: value["guessed"]?.kind == .true))
    // What the store or the options say about it stands.
    let known = output.relations[index]
    output.relations[index].path = known.path ?? value["path"]?.string
    output.relations[index].targetKind =
      known.targetKind ?? value["kind"]?.string.map { NodeKind($0) }
  }

  static func walkSource(_ value: JSONNode, _ output: inout BatchBuilder) throws(Unusable) {
    guard let name = value["name"]?.string, !name.trimmed.isEmpty, name.trimmed.folded != "edits"
    else {
      throw Unusable(value, "is not a source: it has no name")
    }
    func digest(_ value: JSONNode?) -> Int64? { value?.string.flatMap { Int64($0) } }
    var source = SourceTable.Source(
      name: name, digest: digest(value["digest"]), recipe: value["recipe"]?.minified)
    source.recipe = try? source.sharedRecipe
    var inputs: [InputKey: SourceTable.Input] = [:]
    for input in value["inputs"].map({ Array($0.elements) }) ?? [] {
      guard let number = input["input"]?.integer, (2..<Int(Int32.max) / 8).contains(number),
        let form = SourceTable.Input.Form.allCases.dropFirst().first(where: {
          $0.exported == input["form"]?.string
        })
      else { throw Unusable(input, "is not an input, as an export has here") }
      inputs[number] = SourceTable.Input(
        source: .nobody, form: form, place: digest(input["place"]),
        content: digest(input["content"]), isUsed: input["used"]?.kind == .true)
    }
    output.batch.exported.sources.append((source, inputs))
  }

  static func walkCollection(_ value: JSONNode, into collections: inout [String: NodeKind?])
    throws(Unusable)
  {
    guard let name = value["name"]?.string else {
      throw Unusable(value, "is not a collection: it has no name")
    }
    collections[name] = .some(value["kind"]?.string.map { NodeKind($0) })
  }

  static func walk(_ object: JSONNode, _ site: WalkSite, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    for (key, value) in object.members where !keys.contains(key.string ?? "") {
      throw Unusable(
        value, "is not a field of an export",
        advice: "Put it under \"attributes\" or, if it is a list of characters, \"relations\".")
    }
    let nodes = try DossierWalker(site: site).nodes(object, &output)
    output.batch.exported.nodes += nodes
  }

  static func object(_ value: JSONNode?, _ batch: inout RecordBatch) throws(Unusable)
    -> RecordBatch.Span
  {
    guard let value, !value.isNull else { return .none }
    guard value.isObject else {
      throw Unusable(value, "is \(value.summary), but an export has an object here")
    }
    return batch.addObject(value)
  }
}
