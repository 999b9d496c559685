-- For wrk: posts the scene files given after "--" in turn, and prints a summary as JSON.
local requests, turn = {}, 0

function init(arguments)
  for index = 1, #arguments, 2 do
    requests[#requests + 1] = wrk.format("POST", arguments[index], nil, io.open(arguments[index + 1], "rb"):read("*a"))
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function done(summary, latency)
  io.write(string.format('{"rate": %f, "p50": %f, "p99": %f}\n', (summary.requests - summary.errors.status) / summary.duration * 1e6,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
