/// A file that appears whole or not at all: it is written under a hidden name, and then renamed.
///
/// The hidden names are numbered, so that the next such file in the folder finds and removes any
/// that a killed process has left.
package struct PendingFile {
  private let draft: ClaimedFile
  private let destination: String
  private let model: FileStatus?

  /// A symbolic link at `path` stays, and the file goes where it points.
  ///
  /// A file that it replaces passes its permissions on.
  ///
  /// - Parameters:
  ///   - model: Whose permissions a new file gets.
  ///   - limit: A file that a new one may not be more open than.
  package init(at path: String, like model: FileStatus? = nil, limit: FileStatus? = nil)
    throws(SystemError)
  {
    destination = FilePaths.absolute(path)
    guard !FileSystem.isLink(destination) else { throw .circularLink }
    self.model = FileStatus(path: destination) ?? model
    let folder = FilePaths.split(destination).folder
    Self.removeAbandoned(in: folder)
    let shared = self.model != nil ? 0 : Int(limit?.permissions ?? 0o666) & 0o066
    draft = try Self.makeDraft(in: folder, permissions: 0o600 | shared)
    limit.map(draft.descriptor.limitGroup)
  }

  package var descriptor: FileDescriptor { draft.descriptor }
  package var hiddenPath: String { draft.path }

  /// Puts the content on the disk.
  package func finish() throws(SystemError) {
    model.map(descriptor.copyAccess)
    try descriptor.synchronize()
  }

  package func moveIntoPlace() throws(SystemError) {
    try FileSystem.move(draft.path, to: destination)
    FileSystem.synchronizeFolder(around: destination)
  }

  package static func removeAbandoned(in folder: String) {
    for number in 0..<16 { _ = try? ClaimedFile(abandoned: hiddenPath(number, in: folder)) }
  }

  private static func makeDraft(in folder: String, permissions: Int) throws(SystemError)
    -> ClaimedFile
  {
    var number = 0
    while true {
      let path = hiddenPath(number, in: folder)
      if let draft = try ClaimedFile(creating: path, permissions: permissions) { return draft }
      number += 1
    }
  }

  private static func hiddenPath(_ number: Int, in folder: String) -> String {
    "\(folder)/.chargraph-\(number).tmp"
  }
}
