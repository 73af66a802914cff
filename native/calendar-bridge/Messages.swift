import Foundation

/// The other side of these messages is adapters/apple-calendar/protocol.ts.
let protocolVersion = 1

struct EventText: Decodable {
    let title: String
    let notes: String
}

struct Request: Decodable {
    let version: Int
    let action: String
    let calendarIdentifier: String?
    let identifier: String?
    let date: String?
    let days: Int?
    let containing: [String]?
    let text: EventText?
    let expected: EventText?
}

struct CalendarRecord: Encodable {
    let identifier: String
    let title: String
    let sourceTitle: String
    let allowsContentModifications: Bool
}

struct EventRecord: Encodable {
    let identifier: String
    let calendarIdentifier: String
    let startDate: String
    let title: String
    let notes: String
}

struct Reply: Encodable {
    var version: Int = protocolVersion
    var ok: Bool = true
    var calendars: [CalendarRecord]? = nil
    var events: [EventRecord]? = nil
    var code: String? = nil
    var message: String? = nil
}

struct BridgeFailure: Error {
    let code: String
    let message: String
}

func need<Value>(_ value: Value?, _ name: String) throws -> Value {
    guard let present = value else {
        throw BridgeFailure(code: "BRIDGE_PROTOCOL_ERROR", message: "No valid \(name) was given.")
    }
    return present
}
