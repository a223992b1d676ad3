import CharacterGraphSupport

/// Looks at the start of each input, and settles how all of them are read before any of them is.
struct InputPlanner {
  /// How many bytes one import profiles whole. Later inputs are profiled in part.
  private static let budget = 32 << 20

  private(set) var options: ImportOptions
  var store = StoreFacts()
  let stop: Cancellation
  /// How many values of each list are profiled. Nil is all that a small input has.
  var cellLimit: Int?
  /// Whether to work out what would get more from the inputs.
  var advises = true

  /// - Returns: A plan for each source, and in the guess a mapping for each input. The pages of a
  ///   download, with the records that it followed, are one input.
  func plan(_ sources: [ImportInput]) throws -> (plans: [InputPlan], guess: MappingGuesser.Guess) {
    var sources = sources
    let listed = sources.indices.filter { sources[$0].followedAddress == nil }
    let inputs = sources.first?.coverage == nil ? listed.map { [$0] } : [listed]
    let given = try givenMappings(for: inputs.count)
    let formats = try zip(inputs, given).map { try open($0, of: &sources, given: $1) }
    func profiles(_ options: ImportOptions) throws -> [InputProfile] {
      var (planner, bytesLeft) = (self, Self.budget)
      planner.options = options
      return try inputs.indices.map {
        try planner.profile(
          inputs[$0], of: &sources, as: formats[$0], given: given[$0], bytesLeft: &bytesLeft)
      }
    }
    let seen = try profiles(options)
    var guess = MappingGuesser.Guess()
    if given.contains(nil) {
      // Only another place for the records changes what there is to profile.
      guess = try self.guess(from: seen) { $0.records == options.records ? seen : try profiles($0) }
    }
    let fit = OptionFit(options: options, lists: seen.flatMap(\.lists))
    guess.mappings = given.indices.map { index in
      given[index].map { fit.override($0, of: seen[index]) } ?? guess.mappings[index]
    }

    var plans = sources.map { InputPlan(source: $0, mapping: Mapping()) }
    for (index, pages) in inputs.enumerated() {
      for page in pages {
        plans[page].mapping = guess.mappings[index]
        plans[page].grounds = given[index] == nil ? seen[index].grounds : nil
        plans[page].hasUnprovenIDs =
          given[index] == nil && !seen[index].isWhole && options.id == nil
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
    let format = try open([0], of: &sources, given: nil)
    _ = try profile([0], of: &sources, as: format, given: nil, bytesLeft: &bytesLeft)
  }

  /// Guesses, and tries any advice that comes of it.
  private func guess(
    from seen: [InputProfile], profiles: @escaping (ImportOptions) throws -> [InputProfile]
  ) throws -> MappingGuesser.Guess {
    let trial = AdviceTrial(options: options) { options in
      var guesser = MappingGuesser(try profiles(options), options: options, store: store)
      _ = try guesser.guess()
      return guesser.forecast
    }
    var guesser = MappingGuesser(seen, options: options, store: store)
    var guess: MappingGuesser.Guess
    do {
      guess = try guesser.guess()
    } catch let doubt as Doubt {
      throw trial.error(for: doubt)
    }
    // Naming a relation turns the guessing off, and with it what was guessed this time.
    let wasGuessed = guess.mappings.flatMap(\.records).contains {
      $0.references != nil || $0.relations.contains { $0.isGuess || $0.holdsRecords }
    }
    guess.remedies = trial.remedies(
      among: advises ? guess.leftFields.compactMap(\.remedy) : [],
      with: wasGuessed && !options.allRelations ? [Setting(.allRelations)] : []
    ) { guesser.forecast }
    for index in guess.leftFields.indices {
      guess.leftFields[index].remedy = guess.remedies.first { $0 == guess.leftFields[index].remedy }
    }
    return guess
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

  /// Readies the pages of an input to be read, and says what as.
  private func open(_ pages: [Int], of sources: inout [ImportInput], given: Mapping?) throws
    -> ImportFormat
  {
    let encoding = options.encoding ?? given?.encoding
    var format = options.format ?? given?.format
    for page in pages {
      format = try Formats.open(
        &sources[page], as: format, encoding: encoding, graphFormats: options.graphFormats,
        until: stop)
    }
    return format ?? .json
  }

  private func profile(
    _ pages: [Int], of sources: inout [ImportInput], as format: ImportFormat, given: Mapping?,
    bytesLeft: inout Int
  ) throws -> InputProfile {
    var profiler: Profiler?
    for page in pages {
      let limit = bytesLeft > 0 ? options.profileSize : DocumentReader.previewSize
      let head = try sources[page].peek(limit + 1, until: stop)
      let (name, isWhole) = (sources[page].name, head.count <= limit)
      if profiler == nil || profiler?.profile.isEmpty == true {
        profiler = try Profiler(
          head, isWhole: isWhole, name: name, format: format, given: given,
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
    profile.mapping.encoding = options.encoding ?? given?.encoding
    return profile
  }
}
