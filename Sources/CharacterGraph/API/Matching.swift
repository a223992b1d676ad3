import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension GraphSnapshot {
  /// The rows of a pattern query in the style of Cypher, with a key for each column.
  ///
  ///     struct Mutual: Decodable { let friend: GraphCharacter, shared: Int }
  ///     let mutuals = try graph.rows(
  ///       Mutual.self,
  ///       matching: "MATCH ({id: $id})-->(x)<--(friend) RETURN friend, count(x) AS shared",
  ///       parameters: ["id": id])
  ///
  /// Throws `.invalidArgument`, with the place in the text, for a query that is faulty or would
  /// write. Cancelling the task stops it.
  public func rows<Row: Decodable>(
    _ type: Row.Type, matching query: String, parameters: [String: any FieldValue] = [:],
    decoder: StreamingJSONDecoder = StreamingJSONDecoder()
  ) throws -> [Row] {
    let answer = try answer(PatternMatch(query, parameters: parameters.mapValues(\.fieldValue)))
    var rows: [Row] = []
    var size = 0
    try answer.forEachRow { values in
      let json = try JSONWriter.text {
        try answer.write(object: Array(zip(answer.columns, values)), to: $0)
      }
      size += json.utf8.count
      guard size <= Self.largestAnswer else {
        throw GraphError(
          .invalidArgument, "the query's rows come to more than \(Self.largestAnswer >> 20) MB",
          advice: "Add a LIMIT.")
      }
      rows.append(try decoder.decode(type, from: Data(json.utf8)))
    }
    return rows
  }

  /// As JSON. These rows are all held at once, so a runaway query must be stopped somewhere.
  private static let largestAnswer = 256 << 20

  /// The answer must not outlive the snapshot.
  package func answer(_ match: PatternMatch, cancellation: Cancellation? = nil) throws
    -> PatternAnswer
  {
    try PatternAnswer(match, on: stored, cancellation: cancellation)
  }
}
