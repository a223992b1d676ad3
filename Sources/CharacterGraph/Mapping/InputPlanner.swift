import CharacterGraphSupport

/// Looks at the start of each input, and settles how all of them are read before any of them is.
struct InputPlanner {
  /// How many bytes one import profiles whole. Later inputs are profiled in part.
  private static let budget = 32 << 20

  let options: ImportOptions
  var store = StoreFacts()
  let stop: Cancellation
  /// How many values of each list are profiled. Nil is all that a small input has.
  var cellLimit: Int?

  /// - Returns: A plan for each source, and in the guess a mapping for each input. The pages of a
  ///   download, with the records that it followed, are one input.
  func plan(_ sources: [ImportInput]) throws -> (plans: [InputPlan], guess: MappingGuesser.Guess) {
    var sources = sources
    let listed = sources.indices.filter { sources[$0].followedAddress == nil }
    let inputs = sources.first?.coverage == nil ? listed.map { [$0] } : [listed]
    let given = try givenMappings(for: inputs.count)
    var bytesLeft = Self.budget
    let profiles = try zip(inputs, given).map { pages, given in
      try profile(pages, of: &sources, given: given, bytesLeft: &bytesLeft)
    }
    var guess = MappingGuesser.Guess()
    if given.contains(nil) {
      guess = try MappingGuesser.guess(profiles, options: options, store: store)
    }
    let fit = OptionFit(options: options, lists: profiles.flatMap(\.lists))
    guess.mappings = given.indices.map { index in
      given[index].map { fit.override($0, of: profiles[index]) } ?? guess.mappings[index]
    }

    var plans = sources.map { InputPlan(source: $0, mapping: Mapping()) }
    for (index, pages) in inputs.enumerated() {
      for page in pages {
        plans[page].mapping = guess.mappings[index]
        plans[page].grounds = given[index] == nil ? profiles[index].grounds : nil
        plans[page].hasUnprovenIDs =
          given[index] == nil && !profiles[index].isWhole && options.id == nil
        plans[page].isLaterPage = page != pages.first
      }
    }
    var followed = Mapping.Records.usual()
    followed.name = guess.mappings.first?.records.first?.name ?? []
    followed.override(with: options)
    for index in sources.indices where sources[index].followedAddress != nil {
      plans[index].mapping.records = [followed]
      plans[index].mapping.takenForCharacters = guess.mappings.first?.takenForCharacters ?? []
    }
    return (plans, guess)
  }

  /// Throws if the start of an input is neither JSON nor a table.
  func checkStart(of source: ImportInput) throws {
    guard options.mapping.isEmpty else { return }
    var (sources, bytesLeft) = ([source], Self.budget)
    _ = try profile([0], of: &sources, given: nil, bytesLeft: &bytesLeft)
  }

  /// One mapping serves any number of inputs. One that was made of an empty input says nothing.
  private func givenMappings(for count: Int) throws -> [Mapping?] {
    let given = options.mapping
    guard given.count <= 1 || given.count == count else {
      throw GraphError(
        .invalidArgument,
        "\(.mapping) has \(Wording.count(given.count, "mapping")), for \(Wording.count(count, "input"))",
        advice: "Give one for each input, in their order, or one for all.")
    }
    return (0..<count).map { index in
      let mapping = given.count == 1 ? given[0] : given.isEmpty ? nil : given[index]
      return mapping?.paths.isEmpty == true && mapping?.dialect == nil ? nil : mapping
    }
  }

  private func profile(
    _ pages: [Int], of sources: inout [ImportInput], given: Mapping?, bytesLeft: inout Int
  ) throws -> InputProfile {
    let encoding = options.encoding ?? given?.encoding
    var format = options.format ?? given?.format
    for page in pages {
      format = try Formats.open(
        &sources[page], as: format, encoding: encoding, graphFormats: options.graphFormats,
        until: stop)
    }
    var profiler: Profiler?
    for page in pages {
      let limit = bytesLeft > 0 ? options.profileSize : DocumentReader.previewSize
      let head = try sources[page].peek(limit + 1, until: stop)
      let (name, isWhole) = (sources[page].name, head.count <= limit)
      if profiler == nil || profiler?.profile.isEmpty == true {
        profiler = try Profiler(
          head, isWhole: isWhole, name: name, format: format ?? .json, given: given,
          cellLimit: cellLimit ?? (bytesLeft > 0 ? nil : 1000), options: options,
          storedRelations: store.relations)
      } else {
        try profiler?.add(head, isWhole: isWhole, name: name)
      }
      bytesLeft -= head.count
      guard page != pages.last, bytesLeft <= Self.budget - options.profileSize else { continue }
      profiler?.noteUnreadPages()
      break
    }
    var profile = profiler?.profile ?? InputProfile(name: "", mapping: Mapping())
    profile.mapping.encoding = encoding
    return profile
  }
}
