"""The Redis vault's steps, in Lua so that each is atomic. Each can be repeated safely after a lost answer.

KEYS are the tenant's header and the scope's hash. Each script answers a status, then its result.
"""

_CHECK_HEADER = """
local header, scope = KEYS[1], KEYS[2]
local version, key_check, ttl, identity = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local stored = redis.call('HMGET', header, 'version', 'key')
if stored[1] and stored[1] ~= version then return {'format'} end
if stored[2] and stored[2] ~= key_check then return {'key'} end

local function renew()
    redis.call('PEXPIRE', scope, ttl)
    if not stored[1] then redis.call('HSET', header, 'version', version, 'key', key_check) end
    if redis.call('PTTL', header) < tonumber(ttl) then redis.call('PEXPIRE', header, ttl) end
end

local function fields(prefix)
    local found = {}
    for _, field in ipairs(redis.call('HKEYS', scope)) do
        if field:sub(1, #prefix) == prefix then found[#found + 1] = field end
    end
    return found
end
"""

_CHECK_SCOPE = f"""{_CHECK_HEADER}
if redis.call('HGET', scope, 'identity') ~= identity then return {{'gone'}} end
renew()
"""

_OPEN = """
if identity ~= '' then redis.call('HSETNX', scope, 'identity', identity) end
local live = redis.call('HGET', scope, 'identity')
if not live then return {'gone'} end
renew()
return {'ok', live}
"""

_DELETE = "return {'ok', redis.call('UNLINK', scope)}"

_ISSUE = """
local identity_field, counter_field, head, tail, sealed = unpack(ARGV, 5)
local token_field = redis.call('HGET', scope, identity_field)
if not token_field then
    repeat
        local number = redis.call('HINCRBY', scope, counter_field, 1)
        token_field = 't:' .. redis.sha1hex(head .. number .. tail)
    until redis.call('HSETNX', scope, token_field, number .. ':' .. sealed) == 1
    redis.call('HSET', scope, identity_field, token_field)
end
return {'ok', redis.call('HGET', scope, token_field)}
"""

_RESERVE = "return {'ok', redis.call('HSETNX', scope, ARGV[5], '')}"

_GET = "return {'ok', redis.call('HGET', scope, ARGV[5]) or ''}"

_READ = """
local entries = {}
for position, field in ipairs(fields(ARGV[5])) do entries[position] = redis.call('HGET', scope, field) end
return {'ok', entries}
"""

_WRITE = """
local prefix, replace = ARGV[5], ARGV[6] == '1'
if replace then
    for _, field in ipairs(fields(prefix)) do redis.call('HDEL', scope, field) end
end
for at = 7, #ARGV, 2 do redis.call('HSET', scope, prefix .. ARGV[at], ARGV[at + 1]) end
return {'ok'}
"""

SCRIPTS = {
    "open": _CHECK_HEADER + _OPEN,
    "delete": _CHECK_HEADER + _DELETE,
    "issue": _CHECK_SCOPE + _ISSUE,
    "reserve": _CHECK_SCOPE + _RESERVE,
    "get": _CHECK_SCOPE + _GET,
    "read": _CHECK_SCOPE + _READ,
    "write": _CHECK_SCOPE + _WRITE,
}
