/// The elements of an array or of JSON Lines, decoded as their bytes arrive, once.
///
///     let cartoons = decoder.asyncElements(
///       of: Cartoon.self, in: .array(at: "results"), from: download)
///     for try await cartoon in cartoons { print(cartoon.name) }
///
/// Bytes are asked for only when they are needed. To go on past elements that do not decode,
/// stream ``Attempt``s. One task reads at a time: a call that overlaps another throws.
public struct AsyncJSONElements<Value: Decodable>: AsyncSequence, AsyncIteratorProtocol, Sendable {
  let feed: ChunkFeed

  /// The sequence is its own iterator, and can be read once.
  public func makeAsyncIterator() -> Self { self }

  /// The next element, or nil once the whole input has been validated.
  public func next() async throws -> Value? {
    try await feed.run { try $0.next()?.decode(Value.self) }
  }

  /// Decodes the document around the array, as ``JSONElements/envelope(_:)`` does.
  public func envelope<Fields: Decodable>(_ type: Fields.Type) async throws -> Fields {
    try await feed.run { try $0.envelopeDecoder().decode(type) }
  }

  /// Validates the rest of the input without decoding it, which completes the envelope.
  public func skipToEnd() async throws {
    try await feed.run { while try $0.next() != nil {} }
  }
}
