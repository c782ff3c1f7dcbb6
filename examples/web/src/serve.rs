//! Makes the JavaScript bindings for a wasm file, and serves both with the page: serve WASM PORT

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> ExitCode {
    let Err(error) = serve() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("serve: {error}");
    ExitCode::FAILURE
}

fn serve() -> Result<(), Box<dyn Error>> {
    let (Some(wasm), Some(port)) = (env::args_os().nth(1), env::args().nth(2)) else {
        return Err("usage: serve WASM PORT".into());
    };
    let port: u16 = port.parse().or(Err("the port is a number below 65536"))?;
    let built = PathBuf::from(&wasm).with_file_name("bindings");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
    (Bindgen::new()
        .input_path(wasm)
        .out_name("game")
        .omit_default_module_path(false)
        .web(true)?)
    .generate(&built)?;

    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| format!("can't listen on port {port}: {error}"))?;
    println!("Play at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let (file, kind) = match request.url().split('?').next().unwrap_or_default() {
            "/" => (page.join("index.html"), "text/html"),
            "/style.css" => (page.join("style.css"), "text/css"),
            "/game.js" => (built.join("game.js"), "text/javascript"),
            "/game_bg.wasm" => (built.join("game_bg.wasm"), "application/wasm"),
            script @ ("/main.js" | "/buttons.js" | "/draw.js" | "/settings.js") => {
                (page.join(&script[1..]), "text/javascript")
            }
            _ => {
                _ = request.respond(Response::empty(404));
                continue;
            }
        };
        let kind = Header::from_bytes("Content-Type", kind).expect("the header is ASCII");
        // A browser that has gone away is no reason to stop.
        _ = request.respond(Response::from_data(fs::read(file)?).with_header(kind));
    }
    Ok(())
}
