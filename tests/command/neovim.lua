-- What a designer does in test_lsp_neovim.py: sees a slip, completes the right name, and renames it.
local function wait_for(what, condition) assert(vim.wait(20000, condition, 10), "no " .. what) end
local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
local function line() return vim.api.nvim_buf_get_lines(0, 2, 3, true)[1] end

wait_for("diagnostics", function() return #errors() == 1 end)
local slip = errors()[1]
local seen = { marked = line():sub(slip.col + 1, slip.end_col), offered = {} }

vim.api.nvim_buf_set_text(0, 2, slip.col, 2, slip.end_col, { "dis" })
vim.api.nvim_win_set_cursor(0, { 3, slip.col + 3 })
local place = vim.lsp.util.make_position_params(0, "utf-16")
for _, answer in pairs(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 20000)) do
  for _, item in ipairs(answer.result) do
    if vim.startswith(item.label, "dis") then table.insert(seen.offered, item.label) end
  end
end
vim.api.nvim_buf_set_text(0, 2, slip.col, 2, slip.col + 3, { seen.offered[1] })
wait_for("end to the error", function() return #errors() == 0 end)

vim.lsp.buf.rename("gap")
wait_for("rename", function() return line():find("gap") ~= nil end)
io.stdout:write(vim.json.encode(seen))
vim.cmd("silent wall | qall")
