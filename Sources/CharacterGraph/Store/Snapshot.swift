import CharacterGraphSQLite
import CharacterGraphSupport

/// The stored graph as one transaction sees it, for reading only.
///
/// It must not outlive the closure that it was passed to, and nor must its readers.
struct Snapshot {
  let connection: Connection
  let cancellation: Cancellation

  var characters: CharacterReader { CharacterReader(connection: connection) }
  var nodes: NodeReader { NodeReader(connection: connection) }
  var edges: EdgeReader { EdgeReader(connection: connection) }
  var relations: RelationReader { RelationReader(connection: connection) }
  var studios: StudioReader { StudioReader(connection: connection) }
  var addresses: AddressReader { AddressReader(connection: connection) }
  var pins: PinReader { PinReader(connection: connection) }
  var sources: ProvenanceReader { ProvenanceReader(connection: connection) }
  var history: HistoryReader { HistoryReader(connection: connection, cancellation: cancellation) }
  var lists: ListReader { ListReader(snapshot: self) }
  var fields: FieldReader { FieldReader(connection: connection) }
}
