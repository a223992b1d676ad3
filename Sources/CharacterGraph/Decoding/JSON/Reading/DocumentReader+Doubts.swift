import CharacterGraphSupport
import StreamingJSON

// Refusing an input that does not go on as the guess at its mapping expected.
extension DocumentReader {
  /// Throws if this member of an envelope would have changed the guess, had it been seen in time.
  mutating func requireNoRival(
    key: String, _ value: JSONNode, of route: Route, at step: Int
  )
    throws
  {
    let taken = route.steps[step].key.loose
    switch route.basis {
    case .given, .graph:
      return
    case .usualKey(let rank) where step == 0:
      let isBetter = Vocabulary.recordKeys.prefix(rank).contains(key.loose)
      guard isBetter || value.isString || value.isNumber else { return }
    default:
      if taken == "nodes", Vocabulary.linkKeys.contains(key) { return }
    }
    let above = route.steps.prefix(step).map(\.key)
    guard plan.grounds?.seenPaths.contains(Route.path(above + [key])) == false else { return }
    var rival = finder.places(under: key, value).map { above + $0.keys }
      .first { plan.grounds?.seenPaths.contains(Route.path($0)) == false }
    if value.isString || value.isNumber, !Vocabulary.envelopeKeys.contains(taken),
      finder.identifies(key)
    {
      rival = above
    }
    guard let rival else { return }
    throw Doubt(between: [route.steps.map(\.key), rival]).error(in: file, at: reader.location)
  }

  /// Pages of one list do not each have a name of their own; records that have `results` do.
  mutating func requireOneName(key: String, _ value: JSONNode, of route: Route) throws {
    guard Vocabulary.nameKeys.contains(where: { $0.loose == key.loose }), let name = value.string,
      route.steps[0].key.loose != "nodes"
    else { return }
    guard envelopeName ?? name == name else {
      throw Doubt(between: [route.steps.map(\.key), []]).error(in: file, at: reader.location)
    }
    envelopeName = name
  }

  /// The guess may have seen only the start of a lone record, and missed that it is an envelope.
  mutating func requireNoUnseenLists(in document: JSONDocument) throws {
    guard plan.grounds?.isWhole == false, mapping.links.isEmpty,
      let list = finder.unexplainedLists(in: document.first).first
    else { return }
    throw Doubt(recordAt: [], holdingListAt: list.keys)
      .error(in: file, at: document.location(of: document.first))
  }

  func otherShape(at location: JSONLocation) -> GraphError {
    let path = Wording.clipped(setting.path, to: 200)
    let doubt =
      plan.grounds != nil
      ? Doubt(
        message:
          "this value has another shape than the first, whose records are at \(path == "." ? "the top" : path)",
        advice:
          "If it is an error page, fetch that page again. Otherwise import it as a file of its own."
      )
      : Doubt(
        message: "this value has no records at \(path)",
        advice: "Check the path in \(.records), or leave it out to have it guessed.")
    return doubt.error(in: file, at: location)
  }
}
