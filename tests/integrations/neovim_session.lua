-- Does what a user would, through Neovim's own commands, and prints what it saw as JSON.
local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(20000, condition, 20), "No " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

vim.cmd.edit("skills/pack-bag/SKILL.md")
local buffer = vim.api.nvim_get_current_buf()
vim.fn.setline(6, "😀 Run `fold-shrits`.")
wait_for("diagnostic", function()
  return #vim.diagnostic.get(buffer) == 1
end)
local diagnostic = vim.diagnostic.get(buffer)[1]
seen.underlined = line(6):sub(diagnostic.col + 1, diagnostic.end_col)

vim.api.nvim_win_set_cursor(0, { 6, diagnostic.col })
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.isPreferred
  end,
})
wait_for("fix", function()
  return #vim.diagnostic.get(buffer) == 0
end)
seen.fixed = line(6)

vim.fn.append(6, "Then run /wa")
local client = vim.lsp.get_clients({ bufnr = buffer })[1]
local asked = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, position = { line = 6, character = 12 } }
local item = vim.iter(client:request_sync("textDocument/completion", asked, 20000, buffer).result):find(function(each)
  return vim.startswith(each.label, "wa")
end)
vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, client.offset_encoding)
seen.completed = line(7)

vim.api.nvim_win_set_cursor(0, { 6, diagnostic.col })
vim.lsp.buf.definition()
wait_for("jump", function()
  return vim.api.nvim_get_current_buf() ~= buffer
end)
seen.jumped_to = vim.fn.expand("%:.")

vim.api.nvim_set_current_buf(buffer)
vim.api.nvim_win_set_cursor(0, { 6, diagnostic.col })
vim.lsp.buf.rename("press-shirts")
wait_for("rename", function()
  return vim.fn.isdirectory("skills/press-shirts") == 1
end)
vim.cmd("silent wall")
io.stdout:write(vim.json.encode(seen))
