# Replies that any transcript may name. The status is 200 unless given.
acknowledged: { body: {} }
no-content: { status: 204 }

# Errors that pass by themselves.
throttled: { status: 429, body: { error: { status: RESOURCE_EXHAUSTED, message: Slow down. } } }
internal: { status: 500, body: { error: { status: INTERNAL, message: Something broke. } } }
bad-gateway: { status: 502, text: <html>Bad gateway</html> }
unavailable: { status: 503, body: { error: { status: UNAVAILABLE, message: Try again. } } }
dropped: { drop: true }
minute-quota:
  status: 403
  body:
    error:
      message: Quota exceeded for quota metric 'Requests' and limit 'Requests per minute' of service 'shop'.
      errors: [{ reason: rateLimitExceeded }]
concurrent-quota:
  status: 403
  body:
    error:
      message: Too many at once.
      errors: [{ reason: rateLimitExceeded }]
      details: [{ '@type': type.googleapis.com/google.rpc.ErrorInfo, reason: CONCURRENT_OPERATIONS_QUOTA_EXCEEDED }]
not-ready:
  status: 400
  body: { error: { message: The resource 'subnetworks/s' is not ready., errors: [{ reason: resourceNotReady }] } }
in-progress:
  status: 409
  body: { error: { message: Another operation is running., errors: [{ reason: operationInProgress }] } }

# Errors that stay.
invalid: { status: 400, body: { error: { status: INVALID_ARGUMENT, message: That makes no sense. } } }
unauthorized: { status: 401, body: { error: { status: UNAUTHENTICATED, message: Who are you? } } }
forbidden: { status: 403, body: { error: { status: PERMISSION_DENIED, message: Not for you., errors: [{ reason: forbidden }] } } }
day-quota:
  status: 403
  body:
    error:
      message: Quota exceeded for quota metric 'Requests' and limit 'Requests per day' of service 'shop'.
      errors: [{ reason: rateLimitExceeded }]
missing: { status: 404, body: { error: { status: NOT_FOUND, message: No such thing. } } }
taken: { status: 409, body: { error: { status: ALREADY_EXISTS, message: The name is in use. } } }
aborted: { status: 409, body: { error: { status: ABORTED, message: The etag is stale. } } }
stale: { status: 412, body: { error: { status: FAILED_PRECONDITION, message: The etag is stale. } } }
gateway-timeout: { status: 504, body: { error: { status: DEADLINE_EXCEEDED, message: Too slow. } } }
redirect: { status: 307, headers: { location: /v1/elsewhere } }
missing-page: { status: 404, text: <html>Not found</html> }
missing-text: { status: 404, text: 404 page not found }

# Replies that claim success and hold nothing.
no-body: { text: '' }
error-inside: { body: { error: { code: 500, message: backend } } }
page: { text: <html>Sign in</html> }
cut-short: { text: '{"name": "wid' }
something-else: { body: { healthy: true } }

# Operations.
running: { body: { name: operations/1 } }
done: { body: { name: operations/1, done: true, response: {} } }
failed: { body: { name: operations/1, done: true, error: { code: 9, message: No such image. } } }
found-taken: { body: { name: operations/1, done: true, error: { code: 6, message: The name is in use. } } }
found-nothing: { body: { name: operations/1, done: true, error: { code: 5, message: No such thing. } } }

# A widget.
red: { body: { name: widgets/w, colour: red, etag: e1 } }
blue: { body: { name: widgets/w, colour: blue, etag: e2 } }
